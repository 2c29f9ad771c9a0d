package dev.chartermcp.core.settings;

import dev.chartermcp.spi.contract.ActingMode;
import dev.chartermcp.spi.contract.Pointer;
import org.jspecify.annotations.Nullable;

/** Whose credential a catalogue's backend is called with, and what that way needs. */
public sealed interface ActAs {

    ActAs SERVICE = new Service();

    /** Whom the local and development keys stand for by default. No backend is asked to act as this user. */
    String DEVELOPMENT_USER = "dev-user";

    /** Whether each request carries its user's credential. The operator's is then never sent, even by the server's own checks. */
    default boolean usesUsersCredential() {
        return !(this instanceof Service || this instanceof Header);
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
}
