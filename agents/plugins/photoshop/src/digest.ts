// SHA-256 (FIPS 180-4) and HMAC (RFC 2104), since UXP has no crypto.subtle. Only keys, nonces and short messages are hashed.

export type Bytes = number[];

const primes: number[] = [];
for (let n = 2; primes.length < 64; n++) {
  if (primes.every((p) => n % p)) primes.push(n);
}
const fraction = (root: number) => ((root % 1) * 2 ** 32) | 0;
const initial = primes.slice(0, 8).map((p) => fraction(Math.sqrt(p)));
const rounds = primes.map((p) => fraction(Math.cbrt(p)));

const turn = (word: number, by: number) => (word >>> by) | (word << (32 - by));
const spell = (word: number) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255);

export function sha256(message: Bytes): Bytes {
  const zeros = new Array<number>(((55 - message.length) & 63) + 4).fill(0);
  const padded = new DataView(Uint8Array.from([...message, 0x80, ...zeros, ...spell(message.length * 8)]).buffer);
  let hash = initial;
  for (let block = 0; block < padded.byteLength; block += 64) {
    const schedule: number[] = [];
    const back = (by: number) => schedule[schedule.length - by] ?? 0;
    let state = hash;
    for (const [i, constant] of rounds.entries()) {
      const [p, q] = [back(15), back(2)];
      const mixed = back(16) + (turn(p, 7) ^ turn(p, 18) ^ (p >>> 3)) + back(7) + (turn(q, 17) ^ turn(q, 19) ^ (q >>> 10));
      schedule.push(i < 16 ? padded.getInt32(block + 4 * i) : mixed | 0);
      const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = state;
      const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + constant + back(1);
      const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      state = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }
    hash = hash.map((word, i) => (word + (state[i] ?? 0)) | 0);
  }
  return hash.flatMap(spell);
}

export function hmac(key: Bytes, message: string): Bytes {
  const pad = (byte: number) => xor(new Array<number>(64).fill(byte), key.length > 64 ? sha256(key) : key);
  return sha256([...pad(0x5c), ...sha256([...pad(0x36), ...utf8(message)])]);
}

export const xor = (a: Bytes, b: Bytes): Bytes => a.map((byte, i) => byte ^ (b[i] ?? 0));
export const ascii = (text: string): Bytes => Array.from(text, (letter) => letter.charCodeAt(0) & 255);
export const utf8 = (text: string): Bytes => ascii(encodeURIComponent(text).replace(/%(..)/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16))));
export const random = () => hex(Array.from(crypto.getRandomValues(new Uint8Array(16)) as Uint8Array));
export const hex = (bytes: Bytes) => bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
