package dev.chartermcp.core.auth;

import dev.chartermcp.core.backend.UserCredential;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.spi.Caller;

/** The users of catalogues that act by {@code connect}. */
public interface ConnectedUsers {

    /** It looks for the user's connection when it is first used. Without one, its error has a link to {@code origin}. */
    UserCredential credentialOf(Caller user, ServedCatalogue catalogue, String origin);
}
