// Text that the browser keeps: on this device, or for this tab. Where it forbids that, as a private
// window may, or has no room, the text lasts only as long as the page.

function storage(name) {
  const unkept = new Map();
  return {
    get(key) {
      try {
        return unkept.has(key) ? unkept.get(key) : window[name].getItem(key);
      } catch {
        return null;
      }
    },
    // Null forgets it.
    set(key, text) {
      try {
        if (text === null) window[name].removeItem(key);
        else window[name].setItem(key, text);
        unkept.delete(key);
      } catch {
        unkept.set(key, text);
      }
    },
  };
}

export const onDevice = storage("localStorage");
export const inTab = storage("sessionStorage");
