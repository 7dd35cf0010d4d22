// What a browser says of its GPU, before the module is downloaded.

interface WithWebGpu {
  gpu?: { requestAdapter(options: { powerPreference: string }): Promise<object | null> };
}

/** The module asks for the same. */
const FASTEST = { powerPreference: "high-performance" } as const;

/** Why there is no adapter, or `undefined` if there is one. */
export async function whyNoWebGpu(): Promise<string | undefined> {
  if (!isSecureContext) return "Browsers offer it only to pages on https or localhost.";
  const { gpu } = navigator as WithWebGpu;
  if (gpu === undefined) return "This browser does not have it, or has it turned off.";
  if (await gpu.requestAdapter(FASTEST)) return undefined;
  return "This browser offers no adapter. Graphics acceleration may be off, or the driver blocked.";
}

/** WebGPU gives only a maker and a family, where WebGL often gives the model and the driver. */
export function nameByWebGl(): string | undefined {
  // A browser that is this old must still be told that it has no WebGPU.
  if (typeof OffscreenCanvas === "undefined") return undefined;
  const context = new OffscreenCanvas(1, 1).getContext("webgl", FASTEST);
  const names = context?.getExtension("WEBGL_debug_renderer_info");
  return names ? String(context?.getParameter(names.UNMASKED_RENDERER_WEBGL)) : undefined;
}
