package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.ActingMode;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Credentials;
import dev.chartermcp.spi.contract.Pointer;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JsonPointer;

/** Checks {@code backend.actAs} and {@code backend.ownKey} of catalogue.yaml. */
record ActAsCheck(CatalogueContract catalogue, Findings findings) {

    void check() {
        Source written = catalogue.source().get("backend");
        BackendContract backend = catalogue.manifest().backend();
        if (written.has("actAs")) {
            checkMode(written.get("actAs"), backend);
        }
        BackendContract.OwnKey keys = backend.ownKey();
        if (keys == null) {
            return;
        }
        Source own = written.get("ownKey");
        if (keys.scheme() != null) {
            List<String> schemes = backend.credentials().schemes().stream()
                    .map(Credentials.Scheme::name)
                    .toList();
            findings.requireKnown(own.get("scheme").at(), "scheme", keys.scheme(), schemes);
        }
        if (keys.check() != null) {
            findings.requireKnown(own.get("check").at(), "backend operation", keys.check(), catalogue.operationIds());
            catalogue.operation(keys.check()).ifPresent(operation -> {
                checkRead(own.get("check"), operation);
                Optional.ofNullable(keys.user()).ifPresent(user -> checkUser(own.get("user"), user, operation));
            });
        }
    }

    private void checkMode(Source written, BackendContract backend) {
        Optional<ActingMode> parsed = ActingMode.parse(written.text());
        if (parsed.isEmpty()) {
            findings.add(
                    written.at(),
                    Rule.META_SCHEMA,
                    "\"%s\" is no way to act.".formatted(written.text()),
                    "Write " + ActingMode.CHOICES + ".");
            return;
        }
        ActingMode mode = parsed.get();
        boolean holdsCredential = catalogue.operations().stream()
                .flatMap(operation -> operation.credentialFields().stream())
                .anyMatch(field -> mode.isHeader(field.name()));
        if (holdsCredential || mode.headerIsTakenIn(backend)) {
            findings.add(
                    written.at(),
                    Rule.RESERVED_NAME,
                    "The header %s has another job, so it cannot say who is calling.".formatted(mode.header()),
                    "Name the one by which the backend lets an administrator act as a user, such as Sudo.");
        }
    }

    private void checkRead(Source written, OperationContract operation) {
        List<ToolContract> bound = catalogue.tools().stream()
                .filter(tool ->
                        tool.binding() != null && tool.binding().operationId().equals(operation.id()))
                .toList();
        if (bound.isEmpty()
                ? !List.of("GET", "HEAD").contains(operation.method())
                : !bound.stream().allMatch(ToolContract::readOnly)) {
            findings.add(
                    written.at(),
                    Rule.OPENAPI,
                    "%s may change something.".formatted(operation.id()),
                    "A key is checked by a read, such as the one that says who is calling.");
        }
        operation.parameters().stream()
                .filter(parameter ->
                        parameter.required() && parameter.supplied().isEmpty())
                .findFirst()
                .ifPresent(needed -> findings.add(
                        written.at(),
                        Rule.OPENAPI,
                        "%s needs \"%s\".".formatted(operation.id(), needed.name()),
                        "Name a read that needs only the key."));
    }

    /** As far as the reply is described. */
    private void checkUser(Source written, Pointer user, OperationContract operation) {
        Schema here = operation.resultSchema().orElse(null);
        for (JsonPointer rest = user.path(); here != null && !rest.matches(); rest = rest.tail()) {
            if (here.is("array") && rest.mayMatchElement()) {
                here = here.one(Applicator.ITEMS).orElse(null);
            } else if (here.properties().isEmpty()) {
                return;
            } else {
                String name = rest.getMatchingProperty();
                findings.requireKnown(
                        written.at(), "reply field", name, here.properties().keySet());
                here = here.properties().get(name);
            }
        }
        if (here != null
                && !here.types().isEmpty()
                && !here.is("string")
                && !here.is("integer")
                && !here.is("number")) {
            findings.add(
                    written.at(),
                    Rule.OPENAPI,
                    "%s is neither text nor a number, so it names no user.".formatted(user),
                    "Name a field such as /login or /id.");
        }
    }
}
