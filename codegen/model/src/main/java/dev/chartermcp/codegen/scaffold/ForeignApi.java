package dev.chartermcp.codegen.scaffold;

import static java.util.stream.Collectors.toSet;

import dev.chartermcp.codegen.description.Description;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.load.OperationLoader;
import dev.chartermcp.codegen.load.RouteCheck;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.Binding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Someone else's OpenAPI document, as far as tools can be bound to it.
 *
 * @param asRead every operation that could be read, skipped or not, in the description's own terms, by its method and path
 * @param skipped the reason for each operation that is left out, by its method and path
 * @param notes what was simplified in the others
 * @param repairs the slips that were mended, each with its place
 */
record ForeignApi(
        List<OperationContract> operations,
        Map<String, OperationContract> asRead,
        SortedMap<String, String> skipped,
        Set<Diagnostic> notes,
        List<Repair> repairs) {
    record Repair(Location at, String note) {}

    /** OpenAPI says to ignore these as parameters, and the server sets them itself. */
    private static final Set<String> OWN_HEADERS = Set.of("accept", "authorization", "content-type");

    static ForeignApi read(Description description) {
        Source document = description.document();
        References references = description.references();
        Findings findings = description.findings();
        ForeignApi api =
                new ForeignApi(new ArrayList<>(), new HashMap<>(), new TreeMap<>(), new TreeSet<>(), new ArrayList<>());
        OperationLoader loader = new OperationLoader(references, description.resolver(), List.of(), findings);
        Set<String> ids = new HashSet<>();
        Set<String> routes = new HashSet<>();
        document.get("webhooks")
                .fields()
                .keySet()
                .forEach(name -> api.skipped.put("webhook " + name, "The backend calls a webhook, so no tool can."));
        document.get("paths").fields().forEach((path, written) -> {
            Optional<Source> item = references.follow(written);
            findings.drain().forEach(problem -> api.skipped.put(path, problem.message()));
            item.filter(found -> found.has("trace"))
                    .ifPresent(
                            found -> api.skipped.put("TRACE " + path, "A TRACE would echo the server's credential."));
            item.ifPresent(found -> OperationLoader.methodsOf(found).forEach((method, source) -> {
                Consumer<String> repairs = note -> api.repairs.add(new Repair(source.at(), note));
                OperationContract operation = new RouteRepair(
                                loader.foreignOperation(
                                        Wording.claim(idOf(source, method, path), ids), path, found, method, repairs),
                                repairs)
                        .repaired();
                if (!routes.add(label(operation))) {
                    // Two routes can meet once they are mended.
                    operation = operation.withRequest(
                            operation.path() + "#" + operation.id(), operation.parameters(), operation.body());
                }
                new RouteCheck(operation, found, findings).check();
                api.add(operation, optionalParameters(references, found, source), findings.drain());
            }));
        });
        ApiCredentials credentials = new ApiCredentials(document, references, api.operations);
        ReplySecretNames secrets = new ReplySecretNames(references, description.reading());
        Translation translation = new Translation(api.notes::add);
        api.operations.replaceAll(foreign -> translation.of(foreign, credentials.in(foreign), secrets.of(foreign)));
        api.operations.removeIf(operation -> {
            operation.needsHandler().ifPresent(why -> api.skipped.put(label(operation), "It " + why + "."));
            return operation.needsHandler().isPresent();
        });
        return api;
    }

    static String label(OperationContract operation) {
        return operation.method() + " " + operation.path();
    }

    /** One that no tool could be named after gives way to the route. */
    private static String idOf(Source operation, String method, String path) {
        String id = operation.get("operationId").text();
        return Wording.asciiWords(id).isEmpty()
                ? Names.member(method.toLowerCase(Locale.ROOT) + path.replace("{", "by "))
                : Wording.operationId(id);
    }

    private void add(OperationContract operation, Set<Location> optionalParameters, List<Diagnostic> problems) {
        asRead.put(label(operation), operation);
        Optional<String> reason = problems.stream()
                .filter(problem -> !Set.of(Rule.REF_CYCLE, Rule.SCHEMA_SIZE, Rule.DUPLICATE_KEY)
                        .contains(problem.rule()))
                .filter(problem -> !optionalParameters.contains(problem.at()))
                .map(Diagnostic::asReason)
                .findFirst();
        if (reason.isPresent()) {
            skipped.put(label(operation), reason.get());
        } else {
            notes.addAll(problems);
            operations.add(operation);
        }
    }

    private static Set<Location> optionalParameters(References references, Source item, Source operation) {
        return Stream.of(item, operation)
                .flatMap(owner -> owner.get("parameters").elements().stream())
                .flatMap(written -> references.follow(written).stream())
                .filter(parameter -> !parameter.get("required").isTrue())
                .map(Source::at)
                .collect(toSet());
    }

    static boolean isOwnHeader(Binding.Place place, String name) {
        return place == Binding.Place.HEADER && OWN_HEADERS.contains(name.toLowerCase(Locale.ROOT));
    }
}
