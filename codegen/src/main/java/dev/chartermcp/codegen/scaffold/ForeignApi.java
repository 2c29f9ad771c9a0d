package dev.chartermcp.codegen.scaffold;

import static java.util.stream.Collectors.toSet;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.load.OperationLoader;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.schema.Resolver;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.Binding;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Someone else's OpenAPI document, as far as tools can be bound to it.
 *
 * @param skipped the reason for each operation that is left out, by its method and path
 * @param notes what was simplified in the others
 */
record ForeignApi(List<OperationContract> operations, SortedMap<String, String> skipped, Set<Diagnostic> notes) {
    /** OpenAPI says to ignore these as parameters, and the server sets them itself. */
    private static final Set<String> OWN_HEADERS = Set.of("accept", "authorization", "content-type");

    static ForeignApi read(Source document, References references, Findings findings) {
        ForeignApi api = new ForeignApi(new ArrayList<>(), new TreeMap<>(), new TreeSet<>());
        OperationLoader loader =
                new OperationLoader(references, new Resolver(references, findings, schema -> schema), findings);
        Set<String> ids = new HashSet<>();
        document.get("webhooks")
                .fields()
                .keySet()
                .forEach(name -> api.skipped.put("webhook " + name, "The backend calls a webhook, so no tool can."));
        document.get("paths").fields().forEach((path, written) -> {
            Optional<Source> item = references.follow(written);
            findings.drain().forEach(problem -> api.skipped.put(path, problem.message()));
            item.filter(found -> found.has("trace"))
                    .ifPresent(found -> api.skipped.put("TRACE " + path, "A TRACE has no JSON reply."));
            item.ifPresent(found -> OperationLoader.METHODS.stream()
                    .filter(found::has)
                    .forEach(method -> {
                        String id = StringUtils.defaultIfBlank(
                                found.get(method).get("operationId").text(), method + path.replace("{", "by "));
                        OperationContract operation =
                                loader.operation(Wording.claim(Names.member(id), ids), path, found, method);
                        api.add(operation, optionalParameters(references, found, method), findings.drain());
                    }));
        });
        return api;
    }

    static String label(OperationContract operation) {
        return operation.method() + " " + operation.path();
    }

    private void add(OperationContract operation, Set<Location> optionalParameters, List<Diagnostic> problems) {
        Optional<String> reason = problems.stream()
                .filter(problem -> !Set.of(Rule.REF_CYCLE, Rule.SCHEMA_SIZE, Rule.DUPLICATE_KEY)
                        .contains(problem.rule()))
                .filter(problem -> !optionalParameters.contains(problem.at()))
                .map(problem -> (problem.rule() == Rule.SYNTAX ? problem.at() + ": " : "") + problem.message())
                .findFirst()
                .or(() -> operation
                        .result()
                        .filter(reply -> !operation.answersJson())
                        .map(reply -> "The reply is " + reply.mediaType() + ", not JSON."));
        if (reason.isPresent()) {
            skipped.put(label(operation), reason.get());
        } else {
            notes.addAll(problems);
            operations.add(translated(operation));
        }
    }

    private static Set<Location> optionalParameters(References references, Source item, String method) {
        return Stream.of(item, item.get(method))
                .flatMap(owner -> owner.get("parameters").elements().stream())
                .flatMap(written -> references.follow(written).stream())
                .filter(parameter -> !parameter.get("required").isTrue())
                .map(Source::at)
                .collect(toSet());
    }

    private OperationContract translated(OperationContract operation) {
        Dialect requests = Dialect.ofRequests(notes::add);
        Dialect replies = Dialect.ofReplies(notes::add);

        OperationContract.Body body = operation.body();
        return new OperationContract(
                operation.source(),
                operation.id(),
                operation.method(),
                operation.path(),
                operation.parameters().stream()
                        .filter(each -> each.place() != Binding.Place.HEADER
                                || !OWN_HEADERS.contains(each.name().toLowerCase(Locale.ROOT)))
                        .map(each -> new OperationContract.Parameter(
                                each.name(), each.place(), each.required(), requests.value(each.schema())))
                        .toList(),
                body == null
                        ? null
                        : new OperationContract.Body(body.mediaType(), body.required(), requests.value(body.schema())),
                operation.successes().stream()
                        .map(each -> new OperationContract.Reply(
                                each.status(),
                                /* hasHeaders= */ false,
                                /* alsoStreams= */ false,
                                each.mediaType(),
                                Optional.ofNullable(each.schema())
                                        .map(replies::value)
                                        .orElse(null)))
                        .toList());
    }
}
