package dev.chartermcp.boot.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.chartermcp.boot.connect.ClientSetup;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.springframework.core.io.ClassPathResource;

/** The page's HTML, in which every value is escaped. Its style and script are inline, so that it needs no further path. */
record PageTemplate(Template html, String style, String script) {

    /** It is public for the template's sake. */
    public record View(
            String title, String url, boolean local, boolean signsIn, List<ClientSetup> setups, List<Link> others) {}

    /** Likewise. */
    public record Link(String title, String url) {}

    /** It blocks. */
    static PageTemplate load() {
        return new PageTemplate(
                Mustache.compiler().compile(source("page.html")),
                source("base.css") + source("page.css"),
                source("copy.js"));
    }

    String render(View view) {
        var out = new StringWriter();
        html.execute(view, Map.of("style", style, "script", script), out);
        return out.toString();
    }

    /** The directives that let that style and script run, and no other. */
    String allowed() {
        return "style-src %s; script-src %s".formatted(hash(style), hash(script));
    }

    private static String hash(String inline) {
        return "'sha256-%s'".formatted(Base64.getEncoder().encodeToString(DigestUtils.sha256(inline)));
    }

    /** A browser hashes what it has parsed, whose lines end in LF however the file was checked out. */
    private static String source(String name) {
        try {
            return new ClassPathResource(name, PageTemplate.class)
                    .getContentAsString(UTF_8)
                    .replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
