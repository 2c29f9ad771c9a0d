package dev.chartermcp.core.auth;

import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.spi.Caller;
import reactor.core.publisher.Mono;

/** One kind of credential. Kinds are asked in their {@code @Order}. */
public interface CredentialKind {
    /** Whether a credential has the form of a JWT. */
    static boolean isJwt(String credential) {
        return credential.startsWith("ey") && credential.indexOf('.') > 0;
    }

    /** Whether the credential has this kind's form. It says nothing of whether it is valid. */
    boolean recognises(String credential, ServedCatalogue catalogue);

    /** The caller, or a {@link RequestRefusedException}. */
    Mono<Caller> verify(String credential, IncomingRequest incoming, ServedCatalogue catalogue);
}
