package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Binding;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Checks the {@code backend} block of catalogue.yaml. A default that the backend lacks is no mistake; a written name is. */
record BackendCheck(CatalogueContract catalogue, Findings findings) {
    private static final Pattern RESERVED_HEADER =
            Pattern.compile("(?i)authorization|host|connection|transfer-encoding|content-.*");
    private static final Set<String> METHODS_WITH_BODY = Set.of("POST", "PUT", "PATCH");

    void check() {
        Source written = catalogue.source().get("backend");
        BackendContract backend = catalogue.manifest().backend();
        Source health = written.get("healthOperation");
        if (health.exists()) {
            operation(health, health.text());
        }
        checkIdentityHeaders(written.get("identityHeaders"));
        new ActAsCheck(catalogue, findings).check();
        Optional.ofNullable(backend.keys()).ifPresent(keys -> checkKeys(written.get("keys"), keys));
        if (!written.get("userCheck").fields().isEmpty()) {
            checkUsers(written.get("userCheck"), backend.userCheck());
        }
    }

    private void checkIdentityHeaders(Source written) {
        Unique headers = new Unique(Rule.DUPLICATE_NAME, "header", findings);
        for (Source header : written.fields().values()) {
            headers.claim(header.text().toLowerCase(Locale.ROOT), header.at());
            boolean holdsCredential = catalogue.operations().stream()
                    .flatMap(operation -> operation.credentialFields().stream())
                    .anyMatch(field -> field.place() == Binding.Place.HEADER
                            && field.name().equalsIgnoreCase(header.text()));
            if (holdsCredential || RESERVED_HEADER.matcher(header.text()).matches()) {
                findings.add(
                        header.at(),
                        Rule.RESERVED_NAME,
                        "The header %s has another job, so it cannot say who is calling.".formatted(header.text()),
                        "Name another, such as X-User-Id.");
            }
        }
    }

    private void checkKeys(Source written, BackendContract.KeyCheck keys) {
        operation(written.get("operation"), keys.operation()).ifPresent(operation -> {
            if (written.has("field") && !METHODS_WITH_BODY.contains(operation.method())) {
                reportMethod(
                        written.get("operation"), operation, "A key is sent in a body, so name a POST, PUT or PATCH.");
            } else if (written.has("field") && !operation.bodyFields().isEmpty()) {
                findings.requireKnown(
                        written.get("field").at(),
                        "body field",
                        keys.field(),
                        operation.bodyFields().keySet());
            }
        });
    }

    private void checkUsers(Source written, BackendContract.UserCheck users) {
        operation(written.get("operation"), users.operation()).ifPresent(operation -> {
            if (!operation.method().equals("GET")) {
                reportMethod(written.get("operation"), operation, "A user is checked by a read, so name a GET.");
            }
            List<String> inPath = operation.parameters().stream()
                    .filter(parameter -> parameter.place() == Binding.Place.PATH)
                    .map(OperationContract.Parameter::name)
                    .toList();
            findings.requireKnown(written.get("parameter").at(), "path parameter", users.parameter(), inPath);
        });
    }

    private Optional<OperationContract> operation(Source written, String id) {
        findings.requireKnown(written.at(), "backend operation", id, catalogue.operationIds());
        return catalogue.operation(id);
    }

    private void reportMethod(Source written, OperationContract operation, String hint) {
        findings.add(written.at(), Rule.OPENAPI, "%s is a %s.".formatted(operation.id(), operation.method()), hint);
    }
}
