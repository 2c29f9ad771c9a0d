package dev.chartermcp.embedded.ignitionrag.extraction;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Tells what a page hides until it is asked for, such as a tab or the answer to a question, from what it never shows. */
final class HiddenParts {
    private static final String PANEL = "[hidden=until-found], [role=tabpanel], [role=region], [aria-labelledby], dd,"
            + " [class~=(?i)answer|accordion|collaps|faq|panel|tab-]";

    private static final List<String> REFERENCES = List.of("aria-controls", "href", "data-target", "data-bs-target");

    private HiddenParts() {}

    /** Removes what is never shown, and gives a warning if any of it was text. */
    static List<String> removeFrom(Document page) {
        Set<String> opened = new HashSet<>();
        for (String attribute : REFERENCES) {
            for (Element control : page.getElementsByAttribute(attribute)) {
                opened.addAll(List.of(control.attr(attribute).replace("#", "").split("\\s++", -1)));
            }
        }
        opened.remove("");
        Set<Element> panels = new HashSet<>(page.select(PANEL));
        boolean lostText = false;
        for (Element hidden : page.select("[hidden]")) {
            if (!panels.contains(hidden) && !opened.contains(hidden.id()) && !followsQuestion(hidden)) {
                lostText = lostText || hidden.hasText();
                hidden.empty();
            }
        }
        return lostText ? List.of("Hidden text that nothing on the page opens was left out.") : List.of();
    }

    private static boolean followsQuestion(Element hidden) {
        Element before = hidden.previousElementSibling();
        return before != null
                && (before.selectFirst("button, summary, [aria-expanded], [role=button]") != null
                        || before.text().matches("(?s).*[?？؟]\\W*+"));
    }
}
