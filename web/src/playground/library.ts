/** What the site's build puts in library.json. */
export interface Library {
  examples: Example[];
  /** The ROMs and the games' pictures and data, in base64, by the names that are asked for. */
  files: Record<string, string>;
}

export interface Example {
  name: string;
  summary: string;
  model: "48k" | "464";
  isGame: boolean;
  text: string;
}

export async function fetchFromSite(name: string): Promise<Response> {
  const response = await fetch(name).catch(() => undefined);
  if (!response?.ok) throw new Error(`${name} could not be fetched from this site`);
  return response;
}
