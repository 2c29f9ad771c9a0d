package dev.chartermcp.codegen.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * What the text of a {@code $ref} names, with its escapes undone.
 *
 * @param file empty for the file that holds the reference
 * @param steps the keys from that file's root
 */
public record Reference(String file, List<String> steps) {
    private static final Pattern PLAIN_PERCENT = Pattern.compile("%(?![2-9a-fA-F]\\p{XDigit})");

    public static Reference of(Source ref) {
        List<String> steps = new ArrayList<>();
        for (String step : StringUtils.split(StringUtils.substringAfter(ref.text(), '#'), '/')) {
            steps.add(decode(step).replace("~1", "/").replace("~0", "~"));
        }
        return new Reference(decode(StringUtils.substringBefore(ref.text(), '#')), steps);
    }

    /** Reports that {@code ref} leads to nothing. {@code suggestion} may be empty. */
    public static void reportDangling(Source ref, String suggestion, Findings findings) {
        findings.add(
                ref.at(),
                Rule.DANGLING_REF,
                "\"%s\" leads to nothing.".formatted(ref.text()),
                suggestion.isEmpty() ? "A reference is relative to the file that holds it." : suggestion);
    }

    /** A reference is a URI, but people often leave it unescaped. */
    private static String decode(String text) {
        return text.indexOf('%') < 0
                ? text
                : URLDecoder.decode(
                        PLAIN_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
    }
}
