#version 330 core
// One raster pixel, from chip RAM: plane bits, colour index, sprites, colour.
// chipset/amiga/software.py is its twin. The column names of lines.py are declared ahead of this text.

uniform usampler2D chip_ram;
uniform isampler2D lines;
uniform usampler2D palettes;
uniform isampler2D palette_map;
uniform isampler2D sprites;  // for each channel and row: x, DATA, DATB, attached
uniform int sprite_pairs;    // no pair from this one on shows anywhere in the frame
out vec4 colour;

ivec4 line[4];
#define LINE(column) line[(column) / 4][(column) % 4]

int flat_fetch(usampler2D table, int index) {
    return int(texelFetch(table, ivec2(index % FLAT_WIDTH, index / FLAT_WIDTH), 0).r);
}

int plane_bit(int plane, int pointer, int x) {
    int offset = x - ((plane & 1) == 0 ? LINE(FIRST_ODD) : LINE(FIRST_EVEN));
    int bit = offset >> (1 - LINE(HIRES));
    if (plane >= LINE(PLANES) || offset < 0 || bit >= 16 * LINE(WORDS)) return 0;
    return (flat_fetch(chip_ram, (pointer + (bit >> 3)) & 0x7FFFF) >> (7 - (bit & 7)) & 1) << plane;
}

int playfield_pen(int x) {
    int bits = plane_bit(0, LINE(POINTERS), x) | plane_bit(1, LINE(POINTERS + 1), x)
             | plane_bit(2, LINE(POINTERS + 2), x) | plane_bit(3, LINE(POINTERS + 3), x)
             | plane_bit(4, LINE(POINTERS + 4), x) | plane_bit(5, LINE(POINTERS + 5), x);
    if (LINE(DUAL) == 0) return bits;
    int first = (bits & 1) | (bits >> 1 & 2) | (bits >> 2 & 4);
    int second = (bits >> 1 & 1) | (bits >> 2 & 2) | (bits >> 3 & 4);
    bool second_in_front = (LINE(PRIORITY) & 0x40) != 0;
    return second != 0 && (second_in_front || first == 0) ? second + 8 : first;
}

int sprite_value(ivec4 sprite, int x) {
    int offset = x - sprite.x;
    if (offset < 0 || offset >= 32) return 0;
    int shift = 15 - (offset >> 1);
    return (sprite.y >> shift & 1) | (sprite.z >> shift & 1) << 1;
}

int with_sprites(int pen, ivec2 at) {
    int code = LINE(DUAL) != 0 && pen < 8 ? LINE(PRIORITY) & 7 : LINE(PRIORITY) >> 3 & 7;
    int pairs_in_front = min(pen == 0 ? 4 : code, sprite_pairs);
    for (int pair = 0; pair < pairs_in_front; pair++) {
        ivec4 second = texelFetch(sprites, ivec2(2 * pair + 1, at.y), 0);
        int even = sprite_value(texelFetch(sprites, ivec2(2 * pair, at.y), 0), at.x);
        int odd = sprite_value(second, at.x);
        if ((even | odd) != 0) return 16 + (second.w != 0 ? even + 4 * odd : 4 * pair + (even != 0 ? even : odd));
    }
    return pen;
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    for (int part = 0; part < 4; part++) line[part] = texelFetch(lines, ivec2(part, at.y), 0);
    int pen = 0;
    if (at.x >= LINE(LEFT) && at.x < LINE(RIGHT)) {
        pen = playfield_pen(at.x);
        if (at.x >= LINE(SPRITES_FROM)) pen = with_sprites(pen, at);
    }
    int palette = texelFetch(palette_map, ivec2(min(at.x >> 1, textureSize(palette_map, 0).x - 1), at.y), 0).r;
    int rgb = flat_fetch(palettes, 32 * palette + (pen & 31));
    if (pen >= 32) rgb = rgb >> 1 & 0x777;
    colour = vec4(vec3(rgb >> 8, rgb >> 4 & 15, rgb & 15) / 15.0, 1.0);
}
