"""Scripts that list what does not fit on the screen."""

# Whatever a player cannot read or reach, in the dialog or screen on top.
ON_A_PAGE = """() => {
    const top = [...document.querySelectorAll("main:not([hidden]), dialog[open]")].at(-1);
    const ruler = document.createElement("canvas").getContext("2d");
    const fault = (part) => {
        const style = getComputedStyle(part), box = part.getBoundingClientRect();
        const hasText = [...part.childNodes].some((node) => node.data?.trim());
        if (hasText && parseFloat(style.fontSize) < 11) return "under 11 px";
        if (box.left < -0.5 || box.right > innerWidth + 0.5) return "off the side";
        ruler.font = `${style.fontSize} ${style.fontFamily}`;
        const tooLong = (option) => ruler.measureText(option.text).width > box.width - 24;
        if ([...(part.options ?? [])].some(tooLong)) return "cut off";
        if (!part.matches("a, button, input, select")) return null;
        part.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = part.getBoundingClientRect();
        const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
        return part.contains(onTop) ? null : "covered";
    };
    return [...top.querySelectorAll(":not(svg *, option)")]
        .filter((part) => part.checkVisibility())
        .map((part) => [fault(part), part.outerHTML.slice(0, 100)])
        .filter(([found]) => found);
}"""

# What is off the screen, lies on something else, is cut short, or is too small to read.
AT_THE_TABLE = """() => {
    const shown = (selector) =>
        [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
    const name = (part) => part.id || part.ariaLabel || `${part.className} ${part.textContent}`;
    const parts = shown(`#trump, #score, .plate, .backs, #trick .card, .slot, #notices, #progress,
        #clock, #table > header .button, #controls .button, #panel h2, #panel .buttons .button`);
    const faults = [];
    for (const [place, part] of parts.entries()) {
        const a = part.getBoundingClientRect();
        if (a.left < 0 || a.top < 0 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1) {
            faults.push(`${name(part)} is off the screen`);
        }
        if (part.matches(".button") && part.scrollWidth > part.clientWidth + 1) {
            faults.push(`${name(part)} is cut short`);
        }
        for (const other of parts.slice(place + 1)) {
            const b = other.getBoundingClientRect();
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            if (across > 1 && down > 1) faults.push(`${name(part)} meets ${name(other)}`);
        }
    }
    for (const part of shown("#table *")) {
        const hasText = [...part.childNodes].some((node) => node.data?.trim());
        if (hasText && parseFloat(getComputedStyle(part).fontSize) < 11) {
            faults.push(`${name(part)} is under 11 px`);
        }
    }
    return faults;
}"""

# Text that spills out of its button or cell, or that a box around it hides.
CUT_OFF = """() => {
    const top = [...document.querySelectorAll("main:not([hidden]), dialog[open]")].at(-1);
    const isCut = (text) => {
        const range = new Range();
        range.selectNode(text);
        const { left, right, top, bottom, height } = range.getBoundingClientRect();
        if (!height || text.parentElement.closest(".spoken")) return false;
        let scrolls = false;
        for (let part = text.parentElement; part; part = part.parentElement) {
            const { overflowX, overflowY } = getComputedStyle(part);
            const box = part.getBoundingClientRect();
            const isFrame = part.matches(".button, .sheet, .plate, label, th, td, body");
            const spills = left < box.left - 1 || right > box.right + 1;
            if (spills && (isFrame || overflowX !== "visible")) return true;
            scrolls ||= ["auto", "scroll"].includes(overflowY);
            // A font's own box is a little taller than a tight line.
            const juts = top < box.top - 4 || bottom > box.bottom + 4;
            const confines = overflowY !== "visible" || part.matches(".button");
            if (juts && confines && !scrolls) return true;
            if (part.matches("dialog")) break;
        }
        return false;
    };
    return [...top.querySelectorAll(":not(svg *, option)")]
        .filter((part) => part.checkVisibility())
        .flatMap((part) => [...part.childNodes].filter((node) => node.data?.trim()))
        .filter(isCut)
        .map((text) => `${text.data} is cut off`);
}"""
