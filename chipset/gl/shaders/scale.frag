#version 330 core
// Nearest-pixel scaling in whole numbers, so that no driver's rounding can move an edge; then any look.

uniform sampler2D raster;
uniform ivec4 source;  // corner in the raster, then size in screen pixels
uniform int column_step;
uniform ivec4 place;   // corner and size in the window, from its bottom left
uniform int look;      // 0 none, 1 a CRT, 2 an LCD's grid
out vec4 colour;

vec3 fetch(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), source.zw - 1);
    return texelFetch(raster, source.xy + pixel * ivec2(column_step, 1), 0).rgb;
}

vec3 light(ivec2 pixel) {
    vec3 signal = fetch(pixel);
    return signal * signal;
}

vec3 crt(ivec2 at, ivec2 pixel) {
    vec3 beam = 0.76 * light(pixel) + 0.12 * (light(pixel + ivec2(1, 0)) + light(pixel - ivec2(1, 0)));
    vec3 glow = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {
        glow += light(pixel + ivec2((corner & 1) * 4 - 2, (corner & 2) - 1));
    }
    // A line needs two of the window's rows to show a gap, so at one row each they go in pairs.
    float rows = max(float(place.w) / float(source.w), 2.0);
    float across_line = fract((float(at.y) + 1.0) / rows);
    float scan = 0.66 - 0.34 * cos(6.28318 * across_line);
    vec3 mask = vec3(0.82);
    mask[at.x % 3] = 1.36;
    return sqrt(1.35 * beam * scan * mask + 0.025 * glow);
}

vec3 lcd(ivec2 at, ivec2 pixel) {
    bvec2 last = notEqual((at + 1) * source.zw / place.zw, pixel);
    bool room = place.z >= 2 * source.z;
    return fetch(pixel) * (room && last.x ? 0.8 : 1.0) * (room && last.y ? 0.8 : 1.0) * 0.96 + 0.04;
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy) - place.xy;
    at.y = place.w - 1 - at.y;
    ivec2 pixel = at * source.zw / place.zw;
    colour = vec4(look == 1 ? crt(at, pixel) : look == 2 ? lcd(at, pixel) : fetch(pixel), 1.0);
}
