// Undo `as_script` of explorer.py.

const TYPES = { int8: Int8Array, int16: Int16Array, int32: Int32Array };

function unzipped(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

// An array comes as all its first bytes, then all its second ones, and so on, which packs best.
async function array(type, text) {
  const planes = new Uint8Array(await unzipped(text).arrayBuffer());
  const size = TYPES[type].BYTES_PER_ELEMENT;
  const length = planes.length / size;
  const bytes = new Uint8Array(planes.length);
  for (let plane = 0; plane < size; plane++) {
    for (let at = 0; at < length; at++) bytes[at * size + plane] = planes[plane * length + at];
  }
  return new TYPES[type](bytes.buffer);
}

export async function unpack({ json, ...arrays }) {
  const data = await unzipped(json).json();
  for (const [name, packed] of Object.entries(arrays)) data[name] = await array(...packed);
  return data;
}
