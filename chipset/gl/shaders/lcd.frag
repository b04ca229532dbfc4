#version 330 core
// The Fuze+ panel's bytes: packed nibbles through a palette, or little-endian RGB565 words.

uniform usampler2D panel;
uniform usampler2D palette;
uniform int bits;
out vec4 colour;

uint byte_at(int x, int y) {
    return texelFetch(panel, ivec2(x, y), 0).r;
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    uint word;
    if (bits == 16) {
        word = byte_at(2 * at.x, at.y) | byte_at(2 * at.x + 1, at.y) << 8u;
    } else {
        uint pair = byte_at(at.x >> 1, at.y);
        uint pen = (at.x & 1) == 0 ? pair >> 4u : pair & 15u;
        word = texelFetch(palette, ivec2(int(pen), 0), 0).r;
    }
    uvec3 channels = uvec3(word >> 11u, (word >> 5u) & 63u, word & 31u);
    colour = vec4(vec3(channels << uvec3(3u, 2u, 3u) | channels >> uvec3(2u, 4u, 2u)) / 255.0, 1.0);
}
