// Takes from a notification the few numbers and words that capture needs. The descriptor, which may hold any text, is not kept.

/** The commands that capture can make out. Any other shows only as a step in the history. */
export const commands = [
  "set", "show", "hide", "move", "make", "delete", "duplicate", "copyToLayer", "ungroupLayersEvent", "clearAllGuides",
  "imageSize", "canvasSize", "crop", "transform", "flip", "rotateEventEnum",
] as const;

/** A number with its unit, or a member of an enumeration. */
interface Value<T = number> {
  _unit?: string;
  _value?: T;
}

/** It is Photoshop's, so any member may be missing. */
export interface Descriptor {
  _target?: { _ref?: unknown } | { _ref?: unknown }[];
  documentID?: number;
  to?: Partial<Record<"opacity" | "left" | "top" | "right" | "bottom", Value>>;
  offset?: Partial<Record<"horizontal" | "vertical", Value>>;
  width?: Value;
  height?: Value;
  resolution?: Value;
  angle?: Value;
  relative?: boolean;
  horizontal?: Value<string>;
  vertical?: Value<string>;
  axis?: Value<string>;
  freeTransformCenterState?: Value<string>;
  saveStage?: Value<string>;
  in?: { _path?: string };
  as?: { extendedQuality?: number; quality?: number; compression?: Value<string> };
}

export type Command = ReturnType<typeof commandOf>;

const plain = ["_obj", "name", "opacity", "mode"];
const bent = ["skew", "warp", "quadrilateral", "using", "copy"];

/** Lengths are in pixels. One in a unit that depends on the document's size is left out. */
export function commandOf(event: (typeof commands)[number], d: Descriptor, resolution: number) {
  const per: Record<string, number> = { pixelsUnit: 1, distanceUnit: resolution / 72 };
  const length = (value?: Value) => {
    const scale = per[value?._unit ?? ""];
    return scale && value?._value !== undefined ? Math.round(value._value * scale) : undefined;
  };
  const percent = (value?: Value) => (value?._unit === "percentUnit" ? value._value : undefined);
  const [target] = [d._target].flat();
  const { left, top, right, bottom } = d.to ?? {};
  return {
    event,
    target: typeof target?._ref === "string" ? target._ref : undefined,
    /** It does more than its verb would. */
    more: event === "set" ? Object.keys(d.to ?? {}).some((key) => !plain.includes(key)) : event === "transform" && bent.some((key) => key in d),
    opacity: percent(d.to?.opacity),
    size: d.relative ? {} : { width: length(d.width), height: length(d.height) },
    resolution: d.resolution?._value,
    percents: [percent(d.width) ?? 100, percent(d.height) ?? 100] as const,
    degrees: d.angle?._value ?? 0,
    offset: [length(d.offset?.horizontal) ?? 0, length(d.offset?.vertical) ?? 0] as const,
    centred: (d.freeTransformCenterState?._value ?? "QCSAverage") === "QCSAverage",
    axis: d.axis?._value,
    anchor: [d.horizontal?._value, d.vertical?._value] as const,
    edges: [left, top, right, bottom].map(length),
  };
}
