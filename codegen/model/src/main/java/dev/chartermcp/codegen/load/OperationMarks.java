package dev.chartermcp.codegen.load;

import com.google.common.collect.BiMap;
import com.google.common.collect.ImmutableBiMap;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Operation;
import java.util.List;
import java.util.Optional;

/** Reads Charter's own keys on an operation. A mistake in one is a finding, since ignoring it would show a secret. */
public record OperationMarks(OperationContract operation, Findings findings) {
    /** The places that may hold the credential, as a contract spells them. */
    public static final BiMap<String, Binding.Place> PLACES = ImmutableBiMap.of(
            "query",
            Binding.Place.QUERY,
            "header",
            Binding.Place.HEADER,
            "cookie",
            Binding.Place.COOKIE,
            "body",
            Binding.Place.BODY_FIELD);

    OperationContract read() {
        return new OperationContract(
                operation.source(),
                operation.id(),
                operation.method(),
                operation.path(),
                operation.parameters(),
                operation.body(),
                operation.replies(),
                list(OperationContract.CREDENTIAL).stream()
                        .flatMap(written -> credentialField(written).stream())
                        .distinct()
                        .toList(),
                list(OperationContract.SECRET_NAMES).stream()
                        .flatMap(written -> secretName(written).stream())
                        .toList());
    }

    private List<Source> list(String key) {
        Source list = operation.source().get(key);
        if (list.exists() && !list.value().isArray()) {
            findings.add(list.at(), Rule.OPENAPI, key + " is not a list.", "Put its entries in [ ].");
        }
        return list.elements();
    }

    private Optional<String> secretName(Source written) {
        return written.value().isString()
                ? Optional.of(written.text())
                : refuse(written, "This is not the name of a property.", "List names, such as password.");
    }

    private Optional<Operation.CredentialField> credentialField(Source written) {
        Binding.Place place = PLACES.get(written.get("in").text());
        String name = written.get("name").text();
        if (place == null
                || written.fields().size() != 2
                || !name.matches(place == Binding.Place.HEADER || place == Binding.Place.COOKIE ? "[\\w.-]+" : ".+")) {
            return refuse(
                    written,
                    "This does not say where the credential goes.",
                    "Write it as {in: query, name: token}. \"in\" is query, header, cookie or body.");
        }
        OperationContract.Body body = operation.body();
        if (place == Binding.Place.BODY_FIELD && (body == null || !body.schema().is("object"))) {
            return refuse(
                    written,
                    "%s has no object for a body, to hold the credential.".formatted(operation.id()),
                    "Give it a requestBody of type object.");
        }
        boolean declared = place == Binding.Place.BODY_FIELD
                ? operation.bodyFields().containsKey(name)
                : operation.parameters().stream().anyMatch(parameter -> parameter.is(place, name));
        return declared
                ? refuse(
                        written,
                        "\"%s\" is the server's to fill, yet %s also asks it of its callers."
                                .formatted(name, operation.id()),
                        "Remove the parameter or body field, and any argument that goes to it.")
                : Optional.of(new Operation.CredentialField(place, name));
    }

    private <T> Optional<T> refuse(Source written, String message, String hint) {
        findings.add(written.at(), Rule.OPENAPI, message, hint);
        return Optional.empty();
    }
}
