// `build` generates the file that this declares. `exports.d.ts` has its other exports.
export default function instantiate(options: { module_or_path: unknown }): Promise<unknown>;
