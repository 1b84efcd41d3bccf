// Photos are fetched by script, since an <img> cannot send the token.
import { el } from "../core/dom.js";
import { call, get } from "../core/service.js";

export async function image(venue, photo) {
  const reply = await call(`photo?${new URLSearchParams({ venue: venue.id, id: photo.id })}`);
  const src = URL.createObjectURL(await reply.blob());
  return el("img", { src, alt: `A photo of ${venue.name}`, onload: () => URL.revokeObjectURL(src) });
}

/** Most catalogues describe photos without holding them, and then the words stand alone. */
export async function illustrate(figure, venue, text) {
  const { photos } = await get("venue", { id: venue.id }).catch(() => ({ photos: [] }));
  const photo = photos.find(({ texts }) => texts.some((whole) => whole.includes(text)));
  if (photo) figure.prepend(await image(venue, photo).catch(() => el("p.soft", "The image cannot be shown.")));
}

export function gallery(venue, photos) {
  const figure = (photo) => {
    const made = el("figure", el("figcaption", photo.texts[0]));
    image(venue, photo).then((img) => made.prepend(img), () => made.prepend(el("p.soft", "The image cannot be shown.")));
    return made;
  };
  return el("div.gallery", photos.map(figure));
}
