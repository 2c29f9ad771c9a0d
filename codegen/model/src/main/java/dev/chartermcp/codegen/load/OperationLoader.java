package dev.chartermcp.codegen.load;

import static java.util.stream.Collectors.toSet;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.OperationContract.Body;
import dev.chartermcp.codegen.model.OperationContract.Parameter;
import dev.chartermcp.codegen.model.OperationContract.Reply;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.schema.Resolver;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.Binding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the operations of an OpenAPI document.
 *
 * @param identityHeaders are left out of every operation, so that no argument can say who is calling
 */
public record OperationLoader(
        References references, Resolver resolver, List<String> identityHeaders, Findings findings) {
    public static final List<String> METHODS = List.of("get", "put", "post", "delete", "patch", "head", "options");

    private static final Pattern VARIABLE = Pattern.compile("\\{([^{}]*)}");
    private static final Pattern PATH = Pattern.compile("/([\\w/.:~@,;=+$!-]|\\{[\\w.-]+})*+");

    List<OperationContract> operations(Source document) {
        if (!document.get("openapi").text().startsWith("3.1")) {
            report(
                    document.get("openapi"),
                    "This is not an OpenAPI 3.1 document.",
                    "Start it with \"openapi: 3.1.0\". The import command converts 3.0.");
        }
        List<OperationContract> operations = new ArrayList<>();
        Set<String> ids = new HashSet<>();
        document.get("paths")
                .fields()
                .forEach((path, written) -> references.follow(written).ifPresent(item -> {
                    for (String method : METHODS.stream().filter(item::has).toList()) {
                        Source id = item.get(method).get("operationId");
                        if (id.text().isBlank() || !ids.add(Names.member(id.text()))) {
                            report(
                                    id,
                                    "%s %s has no operationId of its own."
                                            .formatted(method.toUpperCase(Locale.ROOT), path),
                                    "Give it a unique one, such as getAgent.");
                        } else {
                            operations.add(
                                    new OperationMarks(operation(id.text(), path, item, method), findings).read());
                        }
                    }
                }));
        return List.copyOf(operations);
    }

    List<Schema> components(Source document) {
        return document.find("components.schemas").fields().entrySet().stream()
                .map(component -> resolver.resolve(component.getValue(), Names.type(component.getKey())))
                .toList();
    }

    /** As plain OpenAPI: what another document means by keys like Charter's own is not known. */
    public OperationContract operation(String id, String path, Source item, String method) {
        Source source = item.get(method);
        List<Parameter> parameters = parameters(item, source, id);
        Set<String> declared = parameters.stream()
                .filter(parameter -> parameter.place() == Binding.Place.PATH)
                .map(Parameter::name)
                .collect(toSet());
        Set<String> used = VARIABLE.matcher(path)
                .results()
                .map(variable -> variable.group(1))
                .collect(toSet());
        if (!PATH.matcher(path).matches()) {
            report(
                    item,
                    "\"%s\" is not a plain path.".formatted(path),
                    "Start it with /, and keep to letters, digits, - . _ ~ and {parameters}.");
        } else if (!used.equals(declared)) {
            report(
                    source,
                    "The path has the parameters %s, but %s are declared."
                            .formatted(new TreeSet<>(used), new TreeSet<>(declared)),
                    "Declare each with \"in: path\".");
        }
        List<Reply> replies = replies(source, id);
        if (replies.stream().noneMatch(Reply::isSuccess)) {
            report(source.get("responses"), "%s has no successful reply.".formatted(id), "Add a 2xx response.");
        }
        Body body = references
                .follow(source.get("requestBody"))
                .filter(Source::exists)
                .map(found -> body(found, id))
                .orElse(null);
        return new OperationContract(
                source, id, method.toUpperCase(Locale.ROOT), path, parameters, body, replies, List.of(), List.of());
    }

    private List<Parameter> parameters(Source item, Source operation, String id) {
        Map<String, Parameter> parameters = new LinkedHashMap<>();
        Stream.of(item, operation)
                .flatMap(owner -> owner.get("parameters").elements().stream())
                .flatMap(written -> references.follow(written).stream())
                // The X-MCP-* headers are the server's to send, on every request.
                .filter(written ->
                        !written.get("name").text().toLowerCase(Locale.ROOT).startsWith("x-mcp-"))
                .flatMap(written -> new ParameterLoader(written, findings).load(resolver, id).stream())
                .filter(parameter ->
                        identityHeaders.stream().noneMatch(header -> parameter.is(Binding.Place.HEADER, header)))
                .forEach(parameter -> parameters.put(parameter.in() + " " + parameter.name(), parameter));
        return parameters.values().stream()
                .sorted(Comparator.comparing(Parameter::place))
                .toList();
    }

    private @Nullable Body body(Source body, String id) {
        Source content = body.get("content");
        Optional<String> json = jsonType(content);
        if (json.isEmpty()) {
            report(
                    content,
                    "The request body is %s, not JSON."
                            .formatted(String.join(" or ", content.fields().keySet())),
                    "Tools send application/json.");
            return null;
        }
        return new Body(
                json.get().equals("*/*") ? "application/json" : json.get(),
                body.get("required").isTrue(),
                schema(content.get(json.get()), id + " Request"));
    }

    private List<Reply> replies(Source operation, String id) {
        SortedMap<Integer, Reply> replies = new TreeMap<>();
        boolean defaultIsSuccess =
                operation.get("responses").fields().keySet().stream().noneMatch(code -> code.matches("[23].."));
        operation
                .get("responses")
                .fields()
                .forEach((code, written) -> references.follow(written).ifPresent(reply -> {
                    if (code.matches("[1-5]\\d\\d|2[xX]{2}") || (code.equals("default") && defaultIsSuccess)) {
                        int status = code.matches("\\d+") ? Integer.parseInt(code) : 200;
                        Source content = reply.get("content");
                        String mediaType = jsonType(content)
                                .or(() -> content.fields().keySet().stream().findFirst())
                                .orElse(null);
                        boolean isFirst = replies.values().stream().noneMatch(other -> other.schema() != null);
                        String name = id + " Reply" + (status / 100 == 2 && isFirst ? "" : status);
                        Schema schema = mediaType == null ? null : schema(content.get(mediaType), name);
                        boolean hasHeaders = !reply.get("headers").fields().isEmpty();
                        boolean alsoStreams =
                                OperationContract.isJson(mediaType) && content.has(OperationContract.EVENT_STREAM);
                        // A status says more than the range that holds it, whichever is written first.
                        replies.merge(
                                status,
                                new Reply(status, hasHeaders, alsoStreams, mediaType, schema),
                                (first, second) -> code.equals("200") ? second : first);
                    }
                }));
        return List.copyOf(replies.values());
    }

    private static Optional<String> jsonType(Source content) {
        return content.fields().keySet().stream()
                .filter(OperationContract::isJson)
                .findFirst();
    }

    private Schema schema(Source media, String name) {
        return media.has("schema")
                ? resolver.resolve(media.get("schema"), Names.type(name))
                : Schema.anyJson(name, media.at());
    }

    private void report(Source source, String message, String hint) {
        findings.add(source.at(), Rule.OPENAPI, message, hint);
    }
}
