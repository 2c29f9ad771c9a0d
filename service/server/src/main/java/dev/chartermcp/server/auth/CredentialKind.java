package dev.chartermcp.server.auth;

import dev.chartermcp.server.http.Denial;
import dev.chartermcp.server.http.Visit;
import dev.chartermcp.server.tools.ServedCatalogue;
import dev.chartermcp.spi.Caller;
import reactor.core.publisher.Mono;

/** One kind of credential. Kinds are asked in their {@code @Order}. */
public interface CredentialKind {
    /** Whether the credential has this kind's form. It says nothing of whether it is valid. */
    boolean recognises(String credential, ServedCatalogue catalogue);

    /** The caller, or a {@link Denial}. */
    Mono<Caller> verify(String credential, Visit visit, ServedCatalogue catalogue);
}
