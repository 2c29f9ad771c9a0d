package dev.chartermcp.core.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import java.net.URLEncoder;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Puts {@value #BLANK} in place of some secrets, in each form in which a backend may echo them. Immutable. */
public final class SecretMask {
    public static final String BLANK = "[secret]";

    /** Shorter ones are words that data has too, and blanking those would corrupt it. */
    private static final int MIN_LENGTH_IN_DATA = 8;

    /** For where the secrets cannot be told, or are too many to look for. */
    static final SecretMask EVERYTHING = new SecretMask(List.of(), true);

    private final boolean hidesAll;
    private final List<String> secrets;
    private final String[] forms;

    SecretMask(Collection<String> secrets) {
        this(secrets, false);
    }

    private SecretMask(Collection<String> secrets, boolean hidesAll) {
        this.hidesAll = hidesAll;
        this.secrets = List.copyOf(secrets);
        forms = secrets.stream()
                .filter(secret -> !secret.isBlank())
                .flatMap(SecretMask::formsOf)
                .distinct()
                .toArray(String[]::new);
    }

    public String blank(String text) {
        return isIn(text) ? blank(text, text.length()) : text;
    }

    /** Blanks texts and the names of properties. Objects and arrays are changed in place. */
    public JsonNode blank(JsonNode value) {
        if (value instanceof ObjectNode object) {
            boolean inName = false;
            for (Map.Entry<String, JsonNode> property : object.properties()) {
                property.setValue(blank(property.getValue()));
                inName |= isIn(property.getKey());
            }
            if (inName) {
                ObjectNode renamed = Json.object();
                object.forEachEntry((name, property) -> renamed.set(blank(name), property));
                return renamed;
            }
        } else if (value instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                array.set(i, blank(array.get(i)));
            }
        } else if (value.isString() && isIn(value.stringValue())) {
            return StringNode.valueOf(blank(value.stringValue()));
        }
        return value;
    }

    /** The first {@code limit} characters, and an ellipsis if there are more. A secret that the cut would split is blanked too. */
    public String blank(String text, int limit) {
        if (hidesAll) {
            return BLANK;
        }
        int end = Math.min(limit, text.length());
        if (end < text.length() && Character.isLowSurrogate(text.charAt(end))) {
            end--;
        }
        BitSet covered = covered(text, end);
        var shown = new StringBuilder();
        int from = 0;
        for (int at = covered.nextSetBit(0); at >= 0; at = covered.nextSetBit(from)) {
            shown.append(text, from, at).append(BLANK);
            from = covered.nextClearBit(at);
        }
        return shown.append(text, Math.min(from, end), end)
                .append(Math.max(from, end) < text.length() ? "…" : "")
                .toString();
    }

    public boolean isIn(String text) {
        for (String form : forms) {
            if (text.length() >= form.length() && text.contains(form)) {
                return true;
            }
        }
        return hidesAll;
    }

    boolean hidesAll() {
        return hidesAll;
    }

    SecretMask and(Collection<String> more) {
        return more.isEmpty() || hidesAll
                ? this
                : new SecretMask(Stream.concat(secrets.stream(), more.stream()).toList());
    }

    /** Without the secrets that are too short to tell from data. */
    SecretMask forData() {
        return new SecretMask(
                secrets.stream()
                        .filter(secret -> secret.length() >= MIN_LENGTH_IN_DATA)
                        .toList(),
                hidesAll);
    }

    /** The characters of every secret that starts before {@code end}. One may overlap another. */
    private BitSet covered(String text, int end) {
        var covered = new BitSet();
        for (String form : forms) {
            String window = text.substring(0, Math.min(text.length(), end + form.length() - 1));
            for (int at = window.indexOf(form); at >= 0; at = window.indexOf(form, at + form.length())) {
                covered.set(at, at + form.length());
            }
        }
        return covered;
    }

    /** As it is, in a URL, or escaped in JSON text. */
    private static Stream<String> formsOf(String secret) {
        String quoted = StringNode.valueOf(secret).toString();
        String escaped = quoted.substring(1, quoted.length() - 1);
        return Stream.of(
                secret,
                UriUtils.encode(secret, UTF_8),
                UriUtils.encodeQueryParam(secret, UTF_8),
                URLEncoder.encode(secret, UTF_8),
                escaped,
                escaped.replace("/", "\\/"));
    }
}
