package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Unions;
import dev.chartermcp.codegen.schema.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** A text for each well-known string format, and a check of the texts that descriptions suggest for it. */
final class FormatSamples {
    private static final String DATE = "\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])";
    private static final String TIME = "([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)";
    private static final String URL_TEXT = "[\\w.~:/?#@!$&'()*+,;=%-]";

    private record Format(String sample, Pattern form) {}

    private static final Map<String, Format> FORMATS = new HashMap<>();

    static {
        add("date-time", "2025-01-31T12:00:00Z", DATE + "T" + TIME);
        add("date", "2025-01-31", DATE);
        add("time", "12:00:00Z", TIME);
        add("duration", "P1D", "P(?=.)(\\d+[YMWD])*(T(\\d+[HMS])+)?");
        add("email idn-email", "ann@example.com", "[\\w.+-]+@[a-zA-Z\\d-]+(\\.[a-zA-Z\\d-]+)+");
        add("hostname idn-hostname", "example.com", "[a-zA-Z\\d.-]+");
        add("ipv4", "192.0.2.1", "(\\d{1,3}\\.){3}\\d{1,3}");
        add("ipv6", "2001:db8::1", "[\\p{XDigit}:]+");
        add("uri url iri", "https://example.com/", "[a-z][a-z\\d+.-]*:" + URL_TEXT + "+");
        add("uri-reference iri-reference", "https://example.com/", URL_TEXT + "+");
        add("uuid", "123e4567-e89b-42d3-a456-426614174000", "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
        add("json-pointer", "/example", "/.*");
        add("relative-json-pointer", "0/example", "\\d+(#|/.*)?");
        add("byte base64", "ZXhhbXBsZQ==", "([a-zA-Z\\d+/]{4})*+([a-zA-Z\\d+/]{2}==|[a-zA-Z\\d+/]{3}=)?");
        add("decimal double float int32 int64 uint32 uint64", "1", "-?\\d+(\\.\\d+)?");
    }

    private FormatSamples() {}

    static Optional<String> of(Schema schema) {
        return formatOf(schema).map(Format::sample);
    }

    /** Whether each text in {@code value} has the format that its schema names. The server itself does not check that. */
    static boolean fit(Schema schema, JsonNode value) {
        if (value.isString()
                && formatOf(schema)
                        .filter(format ->
                                !format.form().matcher(value.stringValue()).matches())
                        .isPresent()) {
            return false;
        }
        List<Schema> choices = Unions.choicesOf(schema);
        return (choices.isEmpty()
                        || choices.stream()
                                .anyMatch(
                                        choice -> Values.problems(choice, value).isEmpty() && fit(choice, value)))
                && schema.properties().entrySet().stream()
                        .allMatch(property ->
                                !value.has(property.getKey()) || fit(property.getValue(), value.get(property.getKey())))
                && (!value.isArray()
                        || value.valueStream().allMatch(item -> fit(schema.oneOrAny(Applicator.ITEMS), item)));
    }

    private static Optional<Format> formatOf(Schema schema) {
        return Optional.ofNullable(FORMATS.get(
                schema.get("format").stringValue(schema.get("contentEncoding").stringValue(""))));
    }

    private static void add(String names, String sample, String form) {
        for (String name : StringUtils.split(names)) {
            FORMATS.put(name, new Format(sample, Pattern.compile(form)));
        }
    }
}
