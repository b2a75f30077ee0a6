// Stands in for buffer-crc32, of which yazl calls only this. Computed in JavaScript, the checksum slows every xlsx download.
export { crc32 as unsigned } from 'node:zlib';
