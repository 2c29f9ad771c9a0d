package dev.chartermcp.codegen.description;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.node.ObjectNode;

/**
 * An operation's path with {@code {id}} for each variable, and with only what is fixed left in its query.
 *
 * @param operation with a query parameter for each variable that the path's query had
 */
record PlainPath(String path, Source operation, List<Diagnostic> notes) {
    private static final Pattern COLON_VARIABLE = Pattern.compile("(?<=/):([A-Za-z_]\\w*)");
    private static final Pattern QUERY_EXPRESSION = Pattern.compile("\\{[?&]([^{}]*)}");
    private static final Pattern VARIABLE = Pattern.compile("\\{([^{}]+)}");

    /** {@code operation} has the parameters of its path item too. */
    static PlainPath of(String written, Source operation) {
        String expanded = QUERY_EXPRESSION
                .matcher(written)
                .replaceAll(names -> Matcher.quoteReplacement(names.group().charAt(1)
                        + names.group(1)
                                .replace("*", "")
                                .replaceAll("[^,]+", "$0={$0}")
                                .replace(',', '&')));
        String sent = StringUtils.substringBefore(expanded, '#');
        String route = braced(StringUtils.substringBefore(sent, '?'), operation);
        List<Source> parameters = new ArrayList<>(operation.get("parameters").elements());
        List<String> fixed = new ArrayList<>();
        List<Diagnostic> notes = new ArrayList<>();
        for (String pair : StringUtils.split(StringUtils.substringAfter(sent, '?'), '&')) {
            String name = StringUtils.substringBefore(pair, '=');
            String value = StringUtils.substringAfter(pair, '=');
            Matcher variable = VARIABLE.matcher(value);
            Optional<Source> declared = find(parameters, "query", name);
            if (variable.matches()) {
                Optional<Source> source = declared.or(() -> find(parameters, "query", variable.group(1)))
                        .or(() -> find(parameters, "path", variable.group(1)));
                source.filter(found -> found.get("in").text().equals("query") || !route.contains(value))
                        .ifPresent(parameters::remove);
                parameters.add(source.orElseGet(() -> anyText(operation.at(), written.contains(value)))
                        .with("name", name)
                        .with("in", "query"));
            } else if (declared.isEmpty() || !value.isEmpty()) {
                fixed.add(pair);
                declared.filter(parameters::remove)
                        .ifPresent(parameter -> notes.add(new Diagnostic(
                                parameter.at(),
                                Rule.OPENAPI,
                                "The path %s fixes the parameter \"%s\".".formatted(written, name),
                                "It is sent as the path has it, and is no argument.")));
            }
        }
        return new PlainPath(
                route + (fixed.isEmpty() ? "" : "?" + String.join("&", fixed)) + expanded.substring(sent.length()),
                operation.with("parameters", Source.array(parameters, operation.at())),
                notes);
    }

    /** A declared name goes first, since it may have signs, such as a hyphen, that would end another. */
    private static String braced(String route, Source operation) {
        String braced = route;
        if (route.contains(":")) {
            for (Source parameter : operation.get("parameters").elements()) {
                String name = parameter.get("name").text();
                if (parameter.get("in").text().equals("path") && !route.contains("{" + name + "}")) {
                    braced = braced.replaceAll(
                            ":" + Pattern.quote(name) + "(?=[/.:]|-:|$)", Matcher.quoteReplacement("{" + name + "}"));
                }
            }
        }
        return COLON_VARIABLE.matcher(braced).replaceAll("{$1}");
    }

    private static Optional<Source> find(List<Source> parameters, String in, String name) {
        return parameters.stream()
                .filter(each -> each.get("in").text().equals(in)
                        && each.get("name").text().equals(name))
                .findFirst();
    }

    private static Source anyText(Location at, boolean required) {
        ObjectNode parameter = Json.object().put("required", required);
        parameter.putObject("schema").put("type", "string");
        return Source.of(parameter, at);
    }
}
