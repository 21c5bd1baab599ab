// Offsets come from the host. Names are known here, for UTC and the zones of North America.

import { zoneOffset } from "../../host.js";
import { unavailable } from "../absent.js";

const SECONDS_PER_HOUR = 3600;
const UTC_ALIAS = /^(Etc\/)?(UTC|GMT)$/i;
const FIXED_OFFSET = /^([+-])([01]\d|2[0-3]):?([0-5]\d)?$/;

/** Zones that en-US abbreviates: the region's name, its standard offset in hours, and its cities. */
const NORTH_AMERICA = [
  ["Atlantic", -4, /\/(Atlantic|Halifax|Puerto_Rico|Bermuda)$/],
  ["Eastern", -5, /\/(Eastern|New_York|Toronto|Detroit|Montreal|Panama|Jamaica)$/],
  ["Central", -6, /\/(Central|Chicago|Winnipeg|Regina|Mexico_City|Costa_Rica|Guatemala)$/],
  ["Mountain", -7, /\/(Mountain|Arizona|Denver|Phoenix|Boise|Edmonton)$/],
  ["Pacific", -8, /\/(Pacific|Los_Angeles|Vancouver|Tijuana)$/],
  ["Alaska", -9, /\/(Alaska|Anchorage|Juneau)$/],
  ["Hawaii-Aleutian", -10, /\/(Hawaii|Honolulu)$/],
];

/** Zones whose short name is their offset from GMT. */
const NAMED_BY_OFFSET =
  /^([+-]|(Africa|Asia|Australia|Europe|Indian|Pacific)\/|America\/(Argentina\/|Sao_Paulo|Buenos_Aires|Bogota|Lima|Santiago|Caracas|Montevideo|St_Johns))/;

/** The zone's name as Intl reports it. */
export function resolveZone(name = "UTC") {
  if (UTC_ALIAS.test(name)) return "UTC";
  if (FIXED_OFFSET.test(name) || zoneOffset(`${name}`, 0) !== undefined) return `${name}`;
  throw new RangeError(`Invalid time zone specified: ${name}`);
}

/** Seconds east of UTC. */
export function offsetOf(zone, time) {
  if (zone === "UTC") return 0;
  if (zone[0] !== "+" && zone[0] !== "-") return zoneOffset(zone, time);
  const [, sign, hours, minutes = 0] = FIXED_OFFSET.exec(zone);
  return (sign === "-" ? -1 : 1) * (hours * SECONDS_PER_HOUR + minutes * 60);
}

/** A function from an offset to the zone's name at that offset. */
export function zoneNamer(zone, style) {
  if (style === "shortOffset") return shortOffset;
  if (style === "longOffset") return longOffset;
  if (zone === "UTC") return () => (style === "short" ? "UTC" : "Coordinated Universal Time");
  const region = NORTH_AMERICA.find(([, , cities]) => cities.test(zone));
  if (region) return (offset) => regionalName(region, offset, style);
  if (style === "short" && NAMED_BY_OFFSET.test(zone)) {
    return (offset) => (offset === 0 ? "GMT" : shortOffset(offset));
  }
  const instead = 'Use timeZoneName: "shortOffset", with hour and minute in place of timeStyle.';
  throw unavailable(`The ${style} name of the time zone ${zone}`, instead, RangeError);
}

function regionalName([name, standardHours], offset, style) {
  const season = ["Standard", "Daylight"][offset / SECONDS_PER_HOUR - standardHours];
  if (!season) return style === "short" ? shortOffset(offset) : longOffset(offset);
  if (style === "long") return `${name} ${season} Time`;
  return `${name === "Alaska" ? "AK" : name[0]}${season[0]}T`;
}

function longOffset(offset) {
  const clock = new Date(Math.abs(offset) * 1000).toISOString().slice(11, offset % 60 ? 19 : 16);
  return `GMT${offset < 0 ? "-" : "+"}${clock}`;
}

function shortOffset(offset) {
  return longOffset(offset).replace(/(?<=[+-])0|:00$/g, "");
}
