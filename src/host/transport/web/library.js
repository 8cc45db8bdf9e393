// The call that page.c makes.

addToLibrary({
    /** @type {(text: number, size: number) => boolean} */
    tw_js_page_address: (text, size) => {
        if (typeof document !== "object") return false;
        const address = location.href.replace(/#.*/, "");
        stringToUTF8(address, text, size);
        return lengthBytesUTF8(address) < size;
    },
    tw_js_page_address__deps: ["$stringToUTF8", "$lengthBytesUTF8"],
});
