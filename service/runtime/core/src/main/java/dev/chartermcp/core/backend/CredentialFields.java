package dev.chartermcp.core.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.spi.contract.Operation;
import java.net.URLEncoder;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.node.StringNode;

/** Puts the server's credential in the parameters and body fields where an operation takes it. */
public final class CredentialFields {
    private CredentialFields() {}

    /** The ways in which a backend may echo {@code secret}: as it is, in a URL, or escaped in JSON text. */
    public static List<String> formsOf(String secret) {
        String quoted = StringNode.valueOf(secret).toString();
        return Stream.of(
                        UriUtils.encode(secret, UTF_8),
                        URLEncoder.encode(secret, UTF_8),
                        quoted.substring(1, quoted.length() - 1),
                        secret)
                .distinct()
                .toList();
    }

    /** The request to send. It holds the credential, so it must go nowhere but to the backend. */
    static BackendRequest fill(BackendRequest request, Supplier<String> credential) {
        BackendRequest filled = request;
        for (Operation.CredentialField field : request.operation().credentialFields()) {
            filled = filled.with(field.place(), field.name(), credential.get());
        }
        return filled;
    }
}
