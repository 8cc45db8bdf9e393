// GL has no pipelines, so each here is a linked program and the blending that a draw sets with it.
// cmake/TranslateShader.cmake writes the GLSL, and gives the uniforms the names used here.
#include "host/render/gl/internal.h"

#include <assert.h>
#include <string.h>

// A phone would otherwise count pixels, and read float targets, with 10 bits or fewer.
static const char es_preamble[] = "#version 300 es\n"
                                  "precision highp float;\n"
                                  "precision highp int;\n"
                                  "precision highp sampler2D;\n";
// packHalf2x16 and its kin are all that GLSL ES 3.00 has and 3.30 lacks. A driver without the
// extension refuses only the shaders that use them.
static const char core_preamble[] = "#version 330 core\n"
                                    "#extension GL_ARB_shading_language_packing : enable\n";

static GLuint attach_shader(const tw_gl_device *device, GLuint program, GLenum stage,
                            const tw_shader_desc *desc) {
    const tw_gl_functions *gl = device->gl;
    const char *const parts[] = {device->context->is_es ? es_preamble : core_preamble, desc->glsl};
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, TW_COUNT(parts), parts, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    return shader;
}

static void explain(tw_gl_device *device, GLuint program, GLuint vertex, GLuint fragment) {
    char log[400] = "";
    device->gl->GetShaderInfoLog(fragment, sizeof log, NULL, log);
    if (!log[0])
        device->gl->GetShaderInfoLog(vertex, sizeof log, NULL, log);
    if (!log[0])
        device->gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    tw_fail(&device->backend.error, "GL refused a shader: %s", log);
}

static bool link_program(tw_gl_device *device, tw_gl_program *own) {
    const tw_gl_functions *gl = device->gl;
    if (!own->fragment->glsl)
        return tw_fail(&device->backend.error, "it was built with no GLSL; see the build's output");
    GLuint program = gl->CreateProgram();
    GLuint vertex = attach_shader(device, program, GL_VERTEX_SHADER, own->vertex);
    GLuint fragment = attach_shader(device, program, GL_FRAGMENT_SHADER, own->fragment);
    gl->LinkProgram(program);
    GLint is_linked = 0;
    gl->GetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked)
        explain(device, program, vertex, fragment);
    gl->DeleteShader(vertex);
    gl->DeleteShader(fragment);
    if (!is_linked)
        return false;

    // GL starts every uniform at zero, so the first sampler already reads the first unit.
    own->program = (tw_gl_name){program, device->backend.renewals};
    own->vertex_uniforms = (tw_gl_uniforms){.location = gl->GetUniformLocation(program, "tw_vert")};
    own->fragment_uniforms =
        (tw_gl_uniforms){.location = gl->GetUniformLocation(program, "tw_frag")};
    gl->UseProgram(program);
    device->state.program = program;
    GLint second = gl->GetUniformLocation(program, "tw_second_");
    if (second >= 0)
        gl->Uniform1i(second, 1);
    return true;
}

// Once the context is lost, nothing links, and the frame's other draws need not try.
static bool make_ready(tw_gl_device *device, tw_gl_program *program) {
    return tw_gl_is_live(device, program->program) ||
           (!tw_gl_is_lost(device) && link_program(device, program));
}

static uint32_t find_program(tw_gl_device *device, const tw_gpu_pipeline_desc *desc) {
    for (uint32_t i = 0; i < device->programs.count; i++)
        if (device->programs.items[i].vertex == desc->vertex &&
            device->programs.items[i].fragment == desc->fragment)
            return i;
    *TW_PUSH(device->programs) = (tw_gl_program){desc->vertex, .fragment = desc->fragment};
    return device->programs.count - 1;
}

tw_gpu_pipeline tw_gl_make_pipeline(tw_backend *backend, const tw_gpu_pipeline_desc *desc) {
    tw_gl_device *device = (tw_gl_device *)backend;
    assert(device->is_in_frame && desc->vertex->glsl);
    uint32_t program = find_program(device, desc);
    if (!make_ready(device, &device->programs.items[program]) && !tw_gl_is_lost(device))
        return (tw_gpu_pipeline){.is_refused = true};
    tw_gl_pipeline *own = TW_NEW(tw_gl_pipeline);
    *own = (tw_gl_pipeline){*desc, program};
    *TW_PUSH(device->pipelines) = own;
    return (tw_gpu_pipeline){.object = own};
}

static void set_uniforms(const tw_gl_functions *gl, tw_gl_uniforms *own, tw_gpu_uniforms block) {
    const uint32_t vec4_size = 4 * sizeof(float);
    assert(block.size <= sizeof own->values && block.size % vec4_size == 0);
    if (own->location < 0 || block.size == 0 || memcmp(own->values, block.bytes, block.size) == 0)
        return;
    memcpy(own->values, block.bytes, block.size);
    gl->Uniform4fv(own->location, (GLsizei)(block.size / vec4_size), own->values);
}

static void set_blend(tw_gl_device *device, tw_gpu_blend blend) {
    // The source's and the target's for colour, and then for alpha.
    static const GLenum factors[][4] = {
        [TW_GPU_OVER] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [TW_GPU_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
        [TW_GPU_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    };
    tw_gl_state *state = &device->state;
    bool blends = blend != TW_GPU_REPLACE;
    if (state->blends != blends)
        (blends ? device->gl->Enable : device->gl->Disable)(GL_BLEND);
    state->blends = blends;
    if (!blends || (state->has_blend_factors && state->blend_factors == blend))
        return;
    const GLenum *row = factors[blend];
    device->gl->BlendFuncSeparate(row[0], row[1], row[2], row[3]);
    state->has_blend_factors = true;
    state->blend_factors = blend;
}

bool tw_gl_use_pipeline(tw_gl_device *device, const tw_gpu_draw *draw) {
    const tw_gl_pipeline *pipeline = draw->pipeline.object;
    tw_gl_program *program = &device->programs.items[pipeline->program];
    if (!make_ready(device, program))
        return false;
    if (device->state.program != program->program.name)
        device->gl->UseProgram(program->program.name);
    device->state.program = program->program.name;
    set_uniforms(device->gl, &program->vertex_uniforms, draw->vertex_uniforms);
    set_uniforms(device->gl, &program->fragment_uniforms, draw->fragment_uniforms);
    set_blend(device, pipeline->desc.blend);
    return true;
}
