import type { Driver } from "../driver.js";

/**
 * Keeps one student's drivers between gradings, as from save to save. A host that is already
 * running, and has warmed up, takes half the time. They end with the process.
 */
export class Standby {
  private readonly idle = new Map<string, Driver>();

  take(key: string): Driver | undefined {
    const driver = this.idle.get(key);
    this.idle.delete(key);
    return driver;
  }

  keep(key: string, driver: Driver): void {
    this.take(key)?.close();
    driver.standBy();
    this.idle.set(key, driver);
  }
}
