export function isArchive(path: string): boolean {
  return /\.zip$/i.test(path);
}

/** An archive of any kind. Only zips are opened. */
export function isPacked(path: string): boolean {
  return /\.(zip|rar|7z|tar|tgz|tar\.\w+)$/i.test(path);
}
