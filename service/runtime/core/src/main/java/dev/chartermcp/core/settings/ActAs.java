package dev.chartermcp.core.settings;

import dev.chartermcp.spi.contract.ActingMode;
import dev.chartermcp.spi.contract.Pointer;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whose credential a catalogue's backend is called with, and what that way needs. */
public sealed interface ActAs {

    /** Whom the local and development keys stand for by default. No backend is asked to act as this user. */
    String DEVELOPMENT_USER = "dev-user";

    /** Whether each request carries its user's credential. The operator's is then never sent, even by the server's own checks. */
    default boolean usesUsersCredential() {
        return !(this instanceof Service || this instanceof Header);
    }

    /** Whether that credential is an OAuth token which this server gets for the user. */
    default boolean usesOAuthTokens() {
        return this instanceof Exchange || this instanceof Connect;
    }

    /** Everyone shares the operator's credential. */
    record Service() implements ActAs {}

    /**
     * The operator's credential, with the user named in a header.
     *
     * @param localUser whom the local and development keys stand for
     */
    record Header(ActingMode mode, @Nullable String localUser) implements ActAs {}

    /**
     * Each user's own key.
     *
     * @param check the id of the read that only a good key can make
     * @param user where its reply names the key's owner
     */
    record OwnKey(String check, @Nullable Pointer user) implements ActAs {}

    /**
     * A token that the identity provider gives for the user's own, by RFC 8693.
     *
     * @param scope the scopes to ask for, between spaces; it may be empty
     */
    record Exchange(
            String clientId, Secret clientSecret, CharterProperties.ClientAuth auth, String audience, String scope)
            implements ActAs {}

    /**
     * A token from the backend's own OAuth server, where the user has authorised this one.
     *
     * @param secrets encrypt the stored tokens, the newest first. With none, one is made and kept in a file
     */
    record Connect(OAuthClient client, URI authorizeUrl, List<Secret> secrets) implements ActAs {}

    /** One of the two that need a sign-in, where there is none. No caller has a credential. */
    record WithoutSignIn() implements ActAs {}
}
