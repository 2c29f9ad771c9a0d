package dev.chartermcp.codegen.load;

import static java.util.Objects.requireNonNull;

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
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the operations of an OpenAPI document.
 *
 * @param identityHeaders are left out of every operation, so that no argument can say who is calling
 */
public record OperationLoader(
        References references, Resolver resolver, List<String> identityHeaders, Findings findings) {
    /** Those that OpenAPI 3.1 has a key for, but TRACE. */
    public static final List<String> METHODS = List.of("get", "put", "post", "delete", "patch", "head", "options");

    /** Where OpenAPI 3.2 keeps the operations whose methods it has no key for. */
    public static final String OTHER_METHODS = "additionalOperations";

    /** Whether a path item of OpenAPI 3.2 keeps {@code method} under its own name, in lower case. */
    public static boolean hasOwnKey(String method) {
        return method.equalsIgnoreCase("query") || METHODS.contains(method.toLowerCase(Locale.ROOT));
    }

    /** The operations of a path item, by their method in upper case. */
    public static Map<String, Source> methodsOf(Source item) {
        Map<String, Source> methods = new LinkedHashMap<>();
        Stream.concat(METHODS.stream(), Stream.of("query"))
                .filter(item::has)
                .forEach(key -> methods.put(key.toUpperCase(Locale.ROOT), item.get(key)));
        item.get(OTHER_METHODS)
                .fields()
                .forEach((method, operation) -> methods.putIfAbsent(method.toUpperCase(Locale.ROOT), operation));
        return methods;
    }

    List<OperationContract> operations(Source document) {
        if (!document.get("openapi").text().matches("3\\.[12].*")) {
            report(
                    document.get("openapi"),
                    "This is not an OpenAPI 3.1 document.",
                    "Start it with \"openapi: 3.1.0\". The import command converts older ones.");
        }
        List<OperationContract> operations = new ArrayList<>();
        Set<String> ids = new HashSet<>();
        document.get("paths")
                .fields()
                .forEach((path, written) -> references.follow(written).ifPresent(item -> {
                    methodsOf(item).forEach((method, source) -> {
                        Source id = source.get("operationId");
                        if (id.text().isBlank() || !ids.add(Names.member(id.text()))) {
                            report(
                                    id,
                                    "%s %s has no operationId of its own.".formatted(method, path),
                                    "Give it a unique one, such as getAgent.");
                        } else {
                            OperationContract operation =
                                    withoutIdentity(operation(id.text(), path, item, method, null));
                            operations.add(new OperationMarks(operation, findings).read());
                            new RouteCheck(operation, item, findings).check();
                            if (operation.replies().stream()
                                    .noneMatch(reply -> reply.isSuccess() || reply.isRedirect())) {
                                report(
                                        source.get("responses"),
                                        "%s has no successful reply.".formatted(operation.id()),
                                        "Add a 2xx response.");
                            }
                        }
                    });
                }));
        return List.copyOf(operations);
    }

    List<Schema> components(Source document) {
        return document.find("components.schemas").fields().entrySet().stream()
                .map(component -> resolver.resolve(component.getValue(), Names.type(component.getKey())))
                .toList();
    }

    /**
     * One of someone else's document, as plain OpenAPI: what it means by keys like Charter's own is not known. Its
     * route is not yet checked. A slip whose meaning is plain is mended, and told to {@code repairs}.
     */
    public OperationContract foreignOperation(
            String id, String path, Source item, String method, Consumer<String> repairs) {
        return operation(id, path, item, method, repairs);
    }

    /** {@code repairs} is absent for a contract, whose author mends it. */
    private OperationContract operation(
            String id, String path, Source item, String method, @Nullable Consumer<String> repairs) {
        Source source = requireNonNull(methodsOf(item).get(method));
        Body body = references
                .follow(source.get("requestBody"))
                .filter(Source::exists)
                .flatMap(found -> new BodyLoader(found, id, resolver, findings, repairs).load())
                .orElse(null);
        // An import keeps no error reply, so a fault in one must not cost it the operation.
        Source responses = source.get("responses").keeping((code, reply) -> repairs == null || !code.matches("[45].."));
        List<Reply> replies = new ReplyLoader(responses, id, references, resolver).load();
        return new OperationContract(
                source, id, method, path, parameters(item, source, id, repairs), body, replies, List.of(), List.of());
    }

    /** An operation's own parameter replaces its path's. */
    private List<Parameter> parameters(Source item, Source operation, String id, @Nullable Consumer<String> repairs) {
        Map<String, Parameter> parameters = new LinkedHashMap<>();
        Stream.of(item, operation)
                .flatMap(owner -> owner.get("parameters").elements().stream())
                .flatMap(written -> references.follow(written).stream())
                .flatMap(written -> new ParameterLoader(written, findings, repairs).load(resolver, id).stream())
                .forEach(parameter -> parameters.put(parameter.qualifiedName(), parameter));
        return parameters.values().stream()
                .sorted(Comparator.comparing(Parameter::place))
                .toList();
    }

    private OperationContract withoutIdentity(OperationContract operation) {
        List<Parameter> others = operation.parameters().stream()
                .filter(parameter -> !parameter.isReservedHeader())
                .filter(parameter ->
                        identityHeaders.stream().noneMatch(header -> parameter.is(Binding.Place.HEADER, header)))
                .toList();
        return operation.withRequest(operation.path(), others, operation.body());
    }

    private void report(Source source, String message, String hint) {
        findings.add(source.at(), Rule.OPENAPI, message, hint);
    }
}
