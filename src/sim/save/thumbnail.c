// A slot's picture: taking it, shrinking it, and showing it as an image. Steps know only that
// image's id and size, neither of which depends on the pixels.
#include "sim/save/internal.h"
#include <string.h>

enum {
    GREY = 64
};

/// Grey, in the screen's proportions.
static tw_pixels make_blank(tw_screen_desc screen) {
    int width = screen.width, height = screen.height;
    int longest = width > height ? width : height;
    if (longest > TW_THUMBNAIL_SIDE) {
        width = (width * TW_THUMBNAIL_SIDE + longest - 1) / longest;
        height = (height * TW_THUMBNAIL_SIDE + longest - 1) / longest;
    }
    tw_pixels blank = tw_pixels_make(width, height);
    for (int i = 0; i < blank.width * blank.height * 4; i++)
        blank.rgba[i] = i % 4 == 3 ? 255 : GREY;
    return blank;
}

/// The mean of one channel over what a pixel of `to` covers.
static uint8_t mean(const tw_pixels *from, const tw_pixels *to, int x, int y, int channel) {
    int left = x * from->width / to->width, right = (x + 1) * from->width / to->width;
    int top = y * from->height / to->height, bottom = (y + 1) * from->height / to->height;
    unsigned sum = 0, count = 0;
    for (int row = top; row < bottom || row == top; row++)
        for (int column = left; column < right || column == left; column++, count++)
            sum += from->rgba[((size_t)row * (size_t)from->width + (size_t)column) * 4 +
                              (size_t)channel];
    return (uint8_t)((sum + count / 2) / count);
}

tw_pixels tw_thumbnail_shrink(tw_screen_desc screen, const tw_pixels *picture) {
    tw_pixels small = make_blank(screen);
    if (picture->rgba && picture->width == small.width && picture->height == small.height) {
        memcpy(small.rgba, picture->rgba, (size_t)small.width * (size_t)small.height * 4);
        return small;
    }
    uint8_t *next = small.rgba;
    for (int y = 0; picture->rgba && y < small.height; y++)
        for (int x = 0; x < small.width; x++)
            for (int channel = 0; channel < 4; channel++)
                *next++ = mean(picture, &small, x, y, channel);
    return small;
}

void tw_game_set_photographer(tw_game *game, tw_photographer *photographer, void *user) {
    tw_saves *saves = tw_game_saves(game);
    saves->photographer = photographer;
    saves->readback_starter = NULL;
    saves->photographer_user = user;
}

void tw_game_set_readback_starter(tw_game *game, tw_readback_starter *starter, void *user) {
    tw_game_set_photographer(game, NULL, user);
    tw_game_saves(game)->readback_starter = starter;
}

tw_readback *tw_take_screenshot(tw_game *game, tw_pixels *pixels) {
    tw_saves *saves = tw_game_saves(game);
    const tw_game_desc *desc = tw_game_description(game);
    tw_game_leave(game); // Whoever draws it enters the game itself.
    tw_game_hide_views(game, !desc->saves.thumbnails_show_views);
    // Drawn small, a screen that scales by whole numbers would be cropped.
    int width = desc->screen.width, height = desc->screen.height;
    tw_readback *readback = NULL;
    if (saves->readback_starter)
        readback = saves->readback_starter(game, width, height, saves->photographer_user);
    else if (saves->photographer &&
             !saves->photographer(game, width, height, pixels, saves->photographer_user))
        tw_pixels_free(pixels);
    tw_game_hide_views(game, false);
    tw_game_enter(game, __func__, TW_IN_HOST);
    return readback;
}

tw_image_id tw_thumbnail_show(tw_game *game, const char *slot, const tw_pixels *pixels) {
    const char *name = tw_format("thumbnail:%s", slot);
    tw_image_id image = {tw_name_hash(name)};
    if (!pixels && tw_assets_edit_image(tw_game_assets(game), image, (tw_rect){0}))
        return image;
    tw_pixels shown =
        tw_thumbnail_shrink(tw_game_description(game)->screen, pixels ? pixels : &(tw_pixels){0});
    tw_assets_define_image(tw_game_assets(game), name, shown.width, shown.height, shown.rgba);
    tw_pixels_free(&shown);
    return image;
}
