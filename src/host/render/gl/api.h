// The part of GL that the back end uses, which OpenGL 3.3, OpenGL ES 3.0 and WebGL2 all have. It is
// declared here so that no build needs GL's headers or links its library.
#pragma once

#include "host/os/graphics.h"

#include <stddef.h>
#include <stdint.h>

typedef uint32_t GLenum;
typedef uint32_t GLuint;
typedef int32_t GLint;
typedef int32_t GLsizei;
typedef uint8_t GLboolean;

enum {
    GL_ZERO = 0,
    GL_ONE = 1,
    GL_TRIANGLE_STRIP = 0x0005,
    GL_ONE_MINUS_SRC_COLOR = 0x0301,
    GL_ONE_MINUS_SRC_ALPHA = 0x0303,
    GL_DST_COLOR = 0x0306,
    GL_OUT_OF_MEMORY = 0x0505,
    GL_DITHER = 0x0bd0,
    GL_BLEND = 0x0be2,
    GL_SCISSOR_TEST = 0x0c11,
    GL_MAX_TEXTURE_SIZE = 0x0d33,
    GL_TEXTURE_2D = 0x0de1,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_UNSIGNED_SHORT = 0x1403,
    GL_FLOAT = 0x1406,
    GL_HALF_FLOAT = 0x140b,
    GL_COLOR = 0x1800,
    GL_RGBA = 0x1908,
    GL_NEAREST = 0x2600,
    GL_LINEAR = 0x2601,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_REPEAT = 0x2901,
    GL_RGBA8 = 0x8058,
    GL_CLAMP_TO_EDGE = 0x812f,
    GL_TEXTURE0 = 0x84c0,
    GL_RGBA32F = 0x8814,
    GL_RGBA16F = 0x881a,
    GL_ARRAY_BUFFER = 0x8892,
    GL_STREAM_DRAW = 0x88e0,
    GL_FRAGMENT_SHADER = 0x8b30,
    GL_VERTEX_SHADER = 0x8b31,
    GL_LINK_STATUS = 0x8b82,
    GL_COLOR_ATTACHMENT0 = 0x8ce0,
    GL_FRAMEBUFFER = 0x8d40,
};

/// Each as X(result, name without its "gl", parameters).
#define TW_GL_FUNCTIONS(X)                                                                  \
    X(void, ActiveTexture, (GLenum))                                                        \
    X(void, AttachShader, (GLuint, GLuint))                                                 \
    X(void, BindBuffer, (GLenum, GLuint))                                                   \
    X(void, BindFramebuffer, (GLenum, GLuint))                                              \
    X(void, BindSampler, (GLuint, GLuint))                                                  \
    X(void, BindTexture, (GLenum, GLuint))                                                  \
    X(void, BindVertexArray, (GLuint))                                                      \
    X(void, BlendFuncSeparate, (GLenum, GLenum, GLenum, GLenum))                            \
    X(void, BufferData, (GLenum, ptrdiff_t, const void *, GLenum))                          \
    X(void, BufferSubData, (GLenum, ptrdiff_t, ptrdiff_t, const void *))                    \
    X(void, ClearBufferfv, (GLenum, GLint, const float *))                                  \
    X(void, CompileShader, (GLuint))                                                        \
    X(GLuint, CreateProgram, (void))                                                        \
    X(GLuint, CreateShader, (GLenum))                                                       \
    X(void, DeleteBuffers, (GLsizei, const GLuint *))                                       \
    X(void, DeleteFramebuffers, (GLsizei, const GLuint *))                                  \
    X(void, DeleteShader, (GLuint))                                                         \
    X(void, DeleteTextures, (GLsizei, const GLuint *))                                      \
    X(void, Disable, (GLenum))                                                              \
    X(void, DrawArraysInstanced, (GLenum, GLint, GLsizei, GLsizei))                         \
    X(void, Enable, (GLenum))                                                               \
    X(void, EnableVertexAttribArray, (GLuint))                                              \
    X(void, Finish, (void))                                                                 \
    X(void, FramebufferTexture2D, (GLenum, GLenum, GLenum, GLuint, GLint))                  \
    X(void, GenBuffers, (GLsizei, GLuint *))                                                \
    X(void, GenFramebuffers, (GLsizei, GLuint *))                                           \
    X(void, GenSamplers, (GLsizei, GLuint *))                                               \
    X(void, GenTextures, (GLsizei, GLuint *))                                               \
    X(void, GenVertexArrays, (GLsizei, GLuint *))                                           \
    X(GLenum, GetError, (void))                                                             \
    X(void, GetIntegerv, (GLenum, GLint *))                                                 \
    X(void, GetProgramInfoLog, (GLuint, GLsizei, GLsizei *, char *))                        \
    X(void, GetProgramiv, (GLuint, GLenum, GLint *))                                        \
    X(void, GetShaderInfoLog, (GLuint, GLsizei, GLsizei *, char *))                         \
    X(GLint, GetUniformLocation, (GLuint, const char *))                                    \
    X(void, LinkProgram, (GLuint))                                                          \
    X(void, ReadPixels, (GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *))           \
    X(void, SamplerParameteri, (GLuint, GLenum, GLint))                                     \
    X(void, Scissor, (GLint, GLint, GLsizei, GLsizei))                                      \
    X(void, ShaderSource, (GLuint, GLsizei, const char *const *, const GLint *))            \
    X(void, TexImage2D,                                                                     \
      (GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *))        \
    X(void, TexParameteri, (GLenum, GLenum, GLint))                                         \
    X(void, TexSubImage2D,                                                                  \
      (GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, const void *))        \
    X(void, Uniform1i, (GLint, GLint))                                                      \
    X(void, Uniform4fv, (GLint, GLsizei, const float *))                                    \
    X(void, UseProgram, (GLuint))                                                           \
    X(void, VertexAttribDivisor, (GLuint, GLuint))                                          \
    X(void, VertexAttribIPointer, (GLuint, GLint, GLenum, GLsizei, const void *))           \
    X(void, VertexAttribPointer, (GLuint, GLint, GLenum, GLboolean, GLsizei, const void *)) \
    X(void, Viewport, (GLint, GLint, GLsizei, GLsizei))

// NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration.
#define TW_GL_MEMBER(result, name, parameters) result(TW_GL_CALL *name) parameters;

typedef struct tw_gl_functions {
    TW_GL_FUNCTIONS(TW_GL_MEMBER)
} tw_gl_functions;
