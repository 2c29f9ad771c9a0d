package dev.chartermcp.core.backend;

import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.springframework.web.util.HtmlUtils;

/** The first words that a reader of an HTML page or an XML document would see. */
final class MarkupGist {
    private static final int MAX_READ = 256 * 1024;
    private static final int MAX_SHOWN = 600;
    private static final Set<String> UNSEEN = Set.of("script", "style", "svg", "noscript", "template", "nav");
    private static final String CDATA = "<![CDATA[";

    private MarkupGist() {}

    static String of(String markup, SecretMask secrets) {
        String text = HtmlUtils.htmlUnescape(withoutTags(secrets.blank(markup, MAX_READ)));
        // Again, since a page may have written a secret with entities.
        return secrets.blank(StringUtils.normalizeSpace(text), MAX_SHOWN);
    }

    private static String withoutTags(String markup) {
        var text = new StringBuilder();
        int from = 0;
        for (int open = markup.indexOf('<'); open >= 0; open = markup.indexOf('<', from)) {
            text.append(markup, from, open).append(' ');
            from = endOfTag(markup, open);
        }
        return text.append(markup, from, markup.length()).toString().replace("]]>", "");
    }

    /** With all that is inside it, if that is not for reading. */
    private static int endOfTag(String markup, int open) {
        if (markup.startsWith(CDATA, open)) {
            return open + CDATA.length();
        }
        if (markup.startsWith("<!--", open)) {
            return after("-->", markup, open);
        }
        int end = after(">", markup, open);
        String name = markup.substring(open + 1, Math.min(end, open + 12)).split("[\\s>]", -1)[0];
        return UNSEEN.contains(name.toLowerCase(Locale.ROOT)) && !markup.startsWith("/>", end - 2)
                ? after(">", markup, after("</" + name, markup, end))
                : end;
    }

    private static int after(String mark, String markup, int from) {
        int at = Strings.CI.indexOf(markup, mark, from);
        return at < 0 ? markup.length() : at + mark.length();
    }
}
