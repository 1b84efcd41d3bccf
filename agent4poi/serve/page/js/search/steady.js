// Knows when someone is about to press something in an area, so that it must not be rearranged.

export class Steady {
  pointer = null;

  /** `released` hears when the area may change again. */
  constructor(area, released) {
    this.area = area;
    // A pointer that merely lies where the list appears has not moved, and holds nothing.
    area.addEventListener("pointermove", ({ pointerType }) => (this.pointer = pointerType));
    area.addEventListener("pointerdown", ({ pointerType }) => (this.pointer = pointerType));
    // A finger leaves after every touch, and may come back anywhere.
    area.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType === "touch") return;
      this.pointer = null;
      if (!this.isHeld) released();
    });
    area.addEventListener("focusout", () => setTimeout(() => this.isHeld || released()));
  }

  get isHeld() {
    const isReading = document.querySelector("dialog[open]") !== null;
    return this.pointer !== null || isReading || this.area.querySelector(":focus-visible") !== null;
  }
}
