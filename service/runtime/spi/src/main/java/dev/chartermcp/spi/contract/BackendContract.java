package dev.chartermcp.spi.contract;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a catalogue's backend is reached, and what it does its own way. {@code contracts/meta/catalogue.schema.json}
 * describes every field, and holds the defaults.
 *
 * @param urlSetting the variable that holds its URL
 * @param credentialSetting the variable that holds the server's credential for it
 * @param authHeaderSetting the variable that may name a header for that credential, in place of Bearer
 * @param actAs an {@link ActingMode}, failing any setting; absent for {@code service}
 * @param ownKey how users' own keys are checked and sent, failing any setting
 * @param servers the other addresses that some of its operations have
 * @param healthOperation the id of a read that shows whether it is up
 * @param keys present if the backend issues its own client keys; otherwise the server does
 */
public record BackendContract(
        String urlSetting,
        String credentialSetting,
        String authHeaderSetting,
        Credentials credentials,
        @Nullable String actAs,
        @Nullable OwnKey ownKey,
        List<Server> servers,
        @Nullable String healthOperation,
        IdentityHeaders identityHeaders,
        ErrorShape errors,
        @Nullable KeyCheck keys,
        UserCheck userCheck,
        List<Operation> operations) {

    /**
     * An address of their own for some operations. The operator sets it, since credentials go there.
     *
     * @param url what the API's description says. It is used unasked only if it is on the backend's own origin
     */
    public record Server(String name, String url, List<String> operations) {
        /** The variable that holds its URL. */
        public String setting(String catalogue) {
            return Catalogue.variableOf(catalogue + "-url-" + name);
        }
    }

    /**
     * Users' own keys.
     *
     * @param check the id of a read that only a good key can make
     * @param user where its reply names the key's owner
     * @param scheme the name of the one in which such a key is sent
     */
    public record OwnKey(
            @Nullable String check,
            @Nullable Pointer user,
            @Nullable String scheme) {}

    /** The header in which each part of the caller is sent. An absent one is not sent. */
    public record IdentityHeaders(
            @Nullable String organizationId,
            @Nullable String userId,
            @Nullable String scopeType) {}

    /**
     * Client keys start with {@code prefix}, and {@code operation} says whose one is.
     *
     * @param field the field of that operation's body that takes the key
     */
    public record KeyCheck(String prefix, String operation, String field, Reply reply, Codes codes) {
        /** Where the reply has each fact. */
        public record Reply(Pointer valid, Pointer organizationId, Pointer userId, Pointer scopeType) {}

        /** The error codes that say why a check was refused. In each, {@code *} stands for any text. */
        public record Codes(String clientKey, String serverKey, String notEntitled) {}
    }

    /**
     * The read by which a backend may vouch for a user. A backend that lacks the operation vouches for nobody.
     *
     * @param parameter the path parameter that takes the user's id
     * @param write the permission that lets a user write; any other only reads
     */
    public record UserCheck(String operation, String parameter, Pointer allowed, Pointer permission, String write) {}

    /** Whether the backend issues clients' keys, where otherwise the server does. */
    public boolean issuesKeys() {
        return keys != null;
    }

    /** The operation with this id, or an {@link IllegalArgumentException}. */
    public Operation operation(String id) {
        return findOperation(id).orElseThrow(() -> new IllegalArgumentException("The backend has no operation " + id));
    }

    public Optional<Operation> findOperation(String id) {
        return operations.stream()
                .filter(operation -> operation.id().equals(id))
                .findFirst();
    }

    public BackendContract withOperations(List<Operation> all) {
        return new BackendContract(
                urlSetting,
                credentialSetting,
                authHeaderSetting,
                credentials,
                actAs,
                ownKey,
                servers,
                healthOperation,
                identityHeaders,
                errors,
                keys,
                userCheck,
                all);
    }
}
