package dev.chartermcp.codegen.scaffold;

import static java.util.stream.Collectors.toSet;

import dev.chartermcp.codegen.description.Description;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.load.OperationLoader;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Secrets;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Operation;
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

    static ForeignApi read(Description description) {
        Source document = description.document();
        References references = description.references();
        Findings findings = description.findings();
        ForeignApi api = new ForeignApi(new ArrayList<>(), new TreeMap<>(), new TreeSet<>());
        OperationLoader loader = new OperationLoader(references, description.resolver(), List.of(), findings);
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
        ApiCredentials credentials = new ApiCredentials(document, references, api.operations);
        ReplySecretNames secrets = new ReplySecretNames(references);
        api.operations.replaceAll(foreign -> api.translated(foreign, credentials.in(foreign), secrets.of(foreign)));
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
            operations.add(operation);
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

    private OperationContract translated(
            OperationContract operation, List<Operation.CredentialField> credentials, List<String> secretNames) {
        Dialect requests = Dialect.ofRequests(notes::add);
        Dialect replies = Dialect.ofReplies(notes::add);

        OperationContract.Body body = operation.body();
        return new OperationContract(
                operation.source(),
                operation.id(),
                operation.method(),
                operation.path(),
                operation.parameters().stream()
                        .filter(each -> !isOwnHeader(each.place(), each.name()))
                        .filter(each -> !credentials.contains(new Operation.CredentialField(each.place(), each.name())))
                        .map(each -> new OperationContract.Parameter(
                                each.name(),
                                each.place(),
                                each.required(),
                                markedIf(
                                        each.place() != Binding.Place.PATH
                                                && SecretFields.isCredential(each.name(), each.schema(), List.of()),
                                        requests.value(each.schema()))))
                        .toList(),
                body == null
                        ? null
                        : new OperationContract.Body(
                                body.mediaType(),
                                body.required(),
                                requests.value(without(credentials, body.schema(), operation))),
                operation.successes().stream()
                        .map(each -> new OperationContract.Reply(
                                each.status(),
                                /* hasHeaders= */ false,
                                /* alsoStreams= */ false,
                                each.mediaType(),
                                Optional.ofNullable(each.schema())
                                        .map(reply -> markedIf(
                                                SecretFields.isSecretInReply("", reply, List.of()),
                                                replies.value(reply)))
                                        .orElse(null)))
                        .toList(),
                credentials,
                secretNames);
    }

    static boolean isOwnHeader(Binding.Place place, String name) {
        return place == Binding.Place.HEADER && OWN_HEADERS.contains(name.toLowerCase(Locale.ROOT));
    }

    private static Schema markedIf(boolean secret, Schema schema) {
        return secret ? Secrets.marked(schema) : schema;
    }

    private static Schema without(
            List<Operation.CredentialField> credentials, Schema body, OperationContract operation) {
        List<Schema> fields = credentials.stream()
                .filter(field -> field.place() == Binding.Place.BODY_FIELD)
                .map(field -> body.properties().get(field.name()))
                .toList();
        return fields.isEmpty() ? body : body.without(fields::contains).named(Names.type(operation.id() + " Request"));
    }
}
