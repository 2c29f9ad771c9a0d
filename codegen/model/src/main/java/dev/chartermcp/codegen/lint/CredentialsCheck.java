package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.source.Source;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Checks {@code backend.credentials} and {@code backend.servers} of catalogue.yaml. */
public final class CredentialsCheck {
    private static final Pattern FRAMING_HEADER =
            Pattern.compile("(?i)host|connection|transfer-encoding|content-(length|type|encoding)");

    private CredentialsCheck() {}

    /** Whether a key can be sent under that name in a {@code header}, {@code query} or {@code cookie}. */
    public static boolean canCarry(String place, String name) {
        return place.equals("query")
                ? !name.isEmpty()
                : OperationContract.TOKEN.matcher(name).matches()
                        && !(place.equals("header")
                                && FRAMING_HEADER.matcher(name).matches());
    }

    static void check(CatalogueContract catalogue, Findings findings) {
        Source credentials = catalogue.source().find("backend.credentials");
        Unique schemeNames = new Unique(Rule.DUPLICATE_NAME, "scheme", findings);
        for (Source scheme : credentials.get("schemes").elements()) {
            schemeNames.claim(scheme.get("name"));
            checkScheme(scheme, CatalogueContract.identityHeadersOf(catalogue.manifest()), findings);
        }
        List<String> schemes = credentials.get("schemes").elements().stream()
                .map(scheme -> scheme.get("name").text())
                .toList();
        Set<String> operations = new LinkedHashSet<>(catalogue.operationIds());
        credentials
                .get("usual")
                .elements()
                .forEach(name -> findings.requireKnown(name.at(), "scheme", name.text(), schemes));
        credentials.get("operations").fields().forEach((id, taken) -> {
            findings.requireKnown(taken.at(), "backend operation", id, operations);
            taken.elements().forEach(name -> findings.requireKnown(name.at(), "scheme", name.text(), schemes));
        });

        Unique serverNames = new Unique(Rule.DUPLICATE_NAME, "server", findings);
        Unique served = new Unique(Rule.DUPLICATE_NAME, "operation", findings);
        for (Source server : catalogue.source().find("backend.servers").elements()) {
            serverNames.claim(server.get("name"));
            for (Source id : server.get("operations").elements()) {
                served.claim(id);
                findings.requireKnown(id.at(), "backend operation", id.text(), operations);
            }
        }
    }

    private static void checkScheme(Source scheme, List<String> identityHeaders, Findings findings) {
        String type = scheme.get("type").text();
        boolean isKey = !type.equals("bearer") && !type.equals("basic");
        Source field = scheme.get("field");
        if (isKey
                && (!canCarry(type, field.text())
                        || (type.equals("header")
                                && identityHeaders.stream().anyMatch(field.text()::equalsIgnoreCase)))) {
            findings.add(
                    (field.exists() ? field : scheme).at(),
                    Rule.META_SCHEMA,
                    field.exists()
                            ? "No key can be sent in a %s called \"%s\".".formatted(type, field.text())
                            : "This scheme does not say where its key goes.",
                    "Give its name in field, such as X-API-Key.");
        }
        for (String key : scheme.fields().keySet()) {
            boolean fits = switch (key) {
                case "field", "prefix" -> isKey;
                case "tokenUrl", "scopes" -> type.equals("bearer");
                default -> true;
            };
            if (!fits) {
                findings.add(
                        scheme.get(key).at(),
                        Rule.META_SCHEMA,
                        "A scheme of the type %s has no %s.".formatted(type, key),
                        "Remove it, or change the type.");
            }
        }
    }
}
