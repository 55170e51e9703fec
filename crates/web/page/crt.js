// The look of a CPC's monitor, drawn by the GPU.

import { make } from "./dom.js";

/** One triangle that covers the canvas. */
const CORNERS = `#version 300 es
out vec2 place;
void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  gl_Position = vec4(place.x, -place.y, 0.0, 1.0);
}`;

const TUBE = `#version 300 es
precision highp float;
uniform sampler2D picture;
in vec2 place;
out vec4 colour;

vec3 light(vec2 at) {
  vec3 signal = texture(picture, at).rgb;
  return signal * signal;
}

void main() {
  vec2 size = vec2(textureSize(picture, 0));
  vec2 curved = place * (1.0 + place.yx * place.yx * vec2(0.025, 0.035));
  vec2 at = curved * 0.5 + 0.5;

  // The beam is soft along its line, and a bright one is wider than a dim one.
  float line = at.y * size.y;
  vec2 middle = vec2(at.x, (floor(line) + 0.5) / size.y);
  vec2 aside = vec2(0.6 / size.x, 0.0);
  vec3 lit = light(middle) * 0.5 + (light(middle - aside) + light(middle + aside)) * 0.25;
  float offset = fract(line) - 0.5;
  vec3 beam = lit * exp(-offset * offset * (12.0 - 6.0 * lit)) * 1.45;

  // With too few of the display's pixels to a line, the lines would only make bands.
  float room = smoothstep(1.5, 3.0, 1.0 / fwidth(line));
  vec2 around = 1.5 / size;
  vec3 glow = light(at + around) + light(at - around)
    + light(at + vec2(around.x, -around.y)) + light(at + vec2(-around.x, around.y));
  vec3 seen = mix(lit, beam, room) + glow * 0.015;

  vec3 stripe = vec3(equal(ivec3(int(gl_FragCoord.x) % 3), ivec3(0, 1, 2)));
  seen *= mix(vec3(1.0), 0.85 + 0.45 * stripe, room);
  seen *= 1.0 - 0.14 * dot(place, place);
  vec2 inside = smoothstep(0.0, 0.008, 1.0 - abs(curved));
  colour = vec4(sqrt(seen) * inside.x * inside.y, 1.0);
}`;

export class Crt {
  canvas;
  #gl;

  /** @returns {Crt | undefined} Nothing in a browser without WebGL 2. */
  static create() {
    const canvas = make("canvas", { "aria-hidden": "true" });
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false });
    if (!gl) return undefined;
    const program = gl.createProgram();
    /** @type {[number, string][]} */
    const stages = [
      [gl.VERTEX_SHADER, CORNERS],
      [gl.FRAGMENT_SHADER, TUBE],
    ];
    for (const [kind, source] of stages) {
      const shader = gl.createShader(kind);
      if (!shader) return undefined;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return undefined;
    gl.useProgram(program);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return new Crt(canvas, gl);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebGL2RenderingContext} gl
   */
  constructor(canvas, gl) {
    this.canvas = canvas;
    this.#gl = gl;
  }

  /** @returns {boolean} False once the browser has taken the GPU back. */
  works() {
    return !this.#gl.isContextLost();
  }

  /**
   * @param {HTMLCanvasElement} picture
   * @returns {void}
   */
  draw(picture) {
    const gl = this.#gl;
    gl.viewport(0, 0, this.canvas.width, this.canvas.height);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}
