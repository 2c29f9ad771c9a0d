package dev.chartermcp.core.backend;

import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.TextNode;

/** The first words that a reader of an HTML page or an XML document would see. */
final class MarkupGist {
    private static final int MAX_READ = 256 * 1024;
    private static final int MAX_SHOWN = 600;

    private MarkupGist() {}

    static String of(String markup, SecretMask secrets) {
        // To HTML, a CDATA section is a comment.
        Document page = Jsoup.parse(
                secrets.blank(markup, MAX_READ).replace("<![CDATA[", "").replace("]]>", ""));
        page.select("svg, noscript, template, nav").remove();
        String text =
                page.nodeStream(TextNode.class).map(TextNode::getWholeText).collect(Collectors.joining(" "));
        // Again, since a page may have written a secret with entities.
        return secrets.blank(StringUtils.normalizeSpace(text), MAX_SHOWN);
    }
}
