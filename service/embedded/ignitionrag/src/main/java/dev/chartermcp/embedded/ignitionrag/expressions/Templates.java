package dev.chartermcp.embedded.ignitionrag.expressions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import com.samskivert.mustache.Template;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.Unicode;
import dev.chartermcp.embedded.ignitionrag.engine.BoundedText;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import java.net.URLEncoder;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Mustache templates over a node's scope. A name that is not there is an error, not an empty string. */
public final class Templates {
    private static final Pattern SINGLE_TAG = Pattern.compile("\\{\\{[^{}#^/!>=&]+}}");

    /** Stands for an empty value while a URL is filled in. */
    private static final String EMPTY = "\0";

    private static final Pattern EMPTY_SEGMENT = Pattern.compile("^[^?#]*/\0++([/?#]|$)");
    private static final int MAX_PLAIN_ZEROS = 100;

    private Templates() {}

    /** Throws an {@link ApiException} if the template is malformed. */
    public static void check(String template) {
        compile(template, Templates::plain);
    }

    /** Checks every string inside {@code template}. */
    public static void check(JsonNode template) {
        if (template.isString()) {
            check(template.stringValue());
        }
        template.forEach(Templates::check);
    }

    public static String text(String template, ObjectNode scope) {
        return render(compile(template, Templates::plain), scope);
    }

    /** What is filled in stays inside its own path segment or parameter, even in a triple mustache. */
    public static String url(String template, ObjectNode scope) {
        String url = render(compile(template, Templates::percentEncoded), scope);
        if (EMPTY_SEGMENT.matcher(url).find()) {
            throw NodeFailure.because(
                    "TEMPLATE_FAILED",
                    "A value in the URL's path is empty or null, so the URL would name something else.");
        }
        return url.replace(EMPTY, "");
    }

    /** Fills every string inside {@code template}. A string that is a single tag becomes the value in its own type. */
    public static JsonNode json(JsonNode template, ObjectNode scope) {
        if (template.isString()) {
            String source = template.stringValue();
            return SINGLE_TAG.matcher(source).matches()
                    ? Json.MAPPER.readTree(render(compile(source, JsonNode::toString), scope))
                    : StringNode.valueOf(text(source, scope));
        }
        if (template.isArray()) {
            return Json.array()
                    .addAll(template.valueStream()
                            .map(item -> json(item, scope))
                            .toList());
        }
        ObjectNode filled = Json.object();
        template.forEachEntry((name, value) -> filled.set(name, json(value, scope)));
        return template.isObject() ? filled : template;
    }

    private static Template compile(String template, Function<JsonNode, String> format) {
        try {
            return Mustache.compiler()
                    .escapeHTML(false)
                    .withCollector(new JsonCollector())
                    .withFormatter(value ->
                            format.apply(value instanceof JsonNode json ? json : Json.MAPPER.valueToTree(value)))
                    .withLoader(name -> {
                        throw new MustacheException("Partials are not supported");
                    })
                    .compile(template);
        } catch (MustacheException | StackOverflowError malformed) {
            throw NodeFailure.because(
                    "INVALID_TEMPLATE",
                    "The template is malformed: %s."
                            .formatted(requireNonNullElse(malformed.getMessage(), "its sections nest too deep")));
        }
    }

    private static String render(Template template, ObjectNode scope) {
        ObjectNode names = Json.object();
        Stream.of(scope.path("input"), scope.path("value"), scope).forEach(source -> source.forEachEntry(names::set));
        BoundedText text = new BoundedText();
        try {
            template.execute(names, text);
            return text.toString();
        } catch (MustacheException failure) {
            String problem = failure instanceof MustacheException.Context at
                    ? "The template uses \"%s\" on line %d, which has no value here.".formatted(at.key, at.lineNo)
                    : "The template failed: %s.".formatted(failure.getMessage());
            String known = names.propertyNames().stream().limit(20).collect(joining(", "));
            throw NodeFailure.because("TEMPLATE_FAILED", "%s It can read: %s.".formatted(problem, known));
        }
    }

    /** A value as a template writes it. */
    public static String plain(JsonNode value) {
        if (value.isFloatingPointNumber() && Math.abs(value.decimalValue().scale()) <= MAX_PLAIN_ZEROS) {
            return value.decimalValue().toPlainString();
        }
        return value.isContainer() ? value.toString() : value.isNull() ? "" : value.asString();
    }

    private static String percentEncoded(JsonNode value) {
        String text = plain(value);
        if (text.equals(".") || text.equals("..")) {
            throw NodeFailure.because("TEMPLATE_FAILED", "A value of \".\" or \"..\" cannot be put into a URL.");
        }
        return text.isEmpty()
                ? EMPTY
                : URLEncoder.encode(Unicode.requireWhole("A value in the URL", text), UTF_8)
                        .replace("+", "%20");
    }
}
