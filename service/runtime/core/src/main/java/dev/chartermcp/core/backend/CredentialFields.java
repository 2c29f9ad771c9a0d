package dev.chartermcp.core.backend;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.RemoteBackend;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Credentials;
import dev.chartermcp.spi.contract.Operation;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Decides which credentials each operation is sent, and where. "The token" is the one that belongs to no scheme: the
 * operator's {@code <NAME>_TOKEN}, a fetched one, an embedded backend's, or a user's own.
 */
final class CredentialFields {
    private static final String AUTHORIZATION = "Authorization";
    private static final Credentials.Scheme BEARER =
            new Credentials.Scheme("bearer", Credentials.Type.BEARER, null, "", null, List.of());

    /** It holds {@code own}, or else the token, as {@code form} writes that. */
    private record Field(Place place, String name, @Nullable Secret own, UnaryOperator<String> form) {
        boolean hasValue(@Nullable String token) {
            return own != null || token != null;
        }

        String value(@Nullable String token) {
            return form.apply(own == null ? requireNonNull(token) : own.value());
        }

        boolean isAt(Place otherPlace, String otherName) {
            return place == otherPlace
                    && (place == Place.HEADER ? name.equalsIgnoreCase(otherName) : name.equals(otherName));
        }
    }

    private final CatalogueSettings settings;
    private final boolean hasToken;
    private final List<Field> usual;
    private final Map<String, List<Field>> others = new HashMap<>();

    CredentialFields(CatalogueSettings settings) {
        this.settings = settings;
        RemoteBackend remote = settings.remote();
        hasToken = remote == null
                || remote.credential() != null
                || remote.client() != null
                || remote.actAs().usesUsersCredential();
        if (remote == null) {
            usual = List.of(fieldOf(BEARER, null));
            return;
        }
        usual = fieldsFor(remote.declared().usualNames(), remote, /* isUsual= */ true);
        remote.declared()
                .operations()
                .forEach((id, schemes) -> others.put(
                        id, schemes.isEmpty() ? List.of() : fieldsFor(schemes, remote, /* isUsual= */ false)));
    }

    boolean takesToken(Operation operation) {
        return !operation.credentialFields().isEmpty() || of(operation).stream().anyMatch(field -> field.own() == null);
    }

    /** The request with all but the schemes' headers. It holds credentials, so it must go nowhere but to the backend. */
    BackendRequest fill(BackendRequest request, @Nullable String token) {
        BackendRequest filled = request;
        if (token != null) {
            for (Operation.CredentialField field : request.operation().credentialFields()) {
                filled = filled.with(field.place(), field.name(), token);
            }
        }
        for (Field field : of(request.operation())) {
            if (field.place() != Place.HEADER && field.hasValue(token)) {
                filled = filled.with(field.place(), field.name(), field.value(token));
            }
        }
        return filled;
    }

    void write(HttpHeaders headers, Operation operation, @Nullable String token) {
        for (Field field : of(operation)) {
            if (field.place() == Place.HEADER && field.hasValue(token)) {
                // A key that is described as the whole header of cookies joins the others.
                String cookies =
                        field.name().equalsIgnoreCase(BackendRequest.COOKIE) ? headers.get(field.name()) : null;
                headers.set(field.name(), cookies == null ? field.value(token) : cookies + "; " + field.value(token));
            }
        }
    }

    /** What can be done about a 401. */
    String adviceOn(@Nullable Operation operation) {
        RemoteBackend remote = settings.remote();
        Credentials declared = settings.contract().backend().credentials();
        List<String> listed = operation == null ? null : declared.operations().get(operation.id());
        if (listed != null && listed.isEmpty()) {
            return "The catalogue says that this operation takes no credential, so none was sent. Tell the operator.";
        }
        List<String> taken = requireNonNullElse(listed, declared.usualNames());
        String variables = Stream.concat(
                        Stream.of(
                                remote != null && remote.client() != null
                                        ? Catalogue.settingPrefix(settings.name()) + "OAUTH_CLIENT_ID"
                                        : settings.contract().backend().credentialSetting()),
                        declared.schemes().stream()
                                .filter(scheme -> declared.schemes().size() > 1 && taken.contains(scheme.name()))
                                .map(scheme -> scheme.setting(settings.name())))
                .collect(Collectors.joining(" or "));
        return (operation == null ? usual : of(operation)).isEmpty()
                ? "The server has no credential for this call. Ask the operator to set %s.".formatted(variables)
                : "The server's credential was refused for this call, though others may work. Retrying will not help. Ask the operator to check %s."
                        .formatted(variables);
    }

    private List<Field> of(Operation operation) {
        return others.getOrDefault(operation.id(), usual);
    }

    /** Every scheme that has a value, and the first of any that share a place. */
    private List<Field> fieldsFor(List<String> names, RemoteBackend remote, boolean isUsual) {
        List<Field> fields = new ArrayList<>();
        for (String name : names) {
            remote.declared().schemes().stream()
                    .filter(scheme -> scheme.name().equals(name))
                    .filter(scheme -> remote.schemeCredentials().containsKey(name) || isForToken(scheme, remote))
                    .forEach(scheme -> addIfFree(
                            fields, fieldOf(scheme, remote.schemeCredentials().get(name))));
        }
        boolean tokenIsPlaced = fields.stream().anyMatch(field -> field.own() == null);
        if (hasToken && !tokenIsPlaced && (isUsual || fields.isEmpty())) {
            String header = remote.authHeader();
            addIfFree(
                    fields,
                    header == null
                            ? fieldOf(BEARER, null)
                            : new Field(Place.HEADER, header, null, UnaryOperator.identity()));
        }
        return List.copyOf(fields);
    }

    private boolean isForToken(Credentials.Scheme scheme, RemoteBackend remote) {
        return hasToken
                && remote.authHeader() == null
                && (scheme.type() == Credentials.Type.BEARER
                        || (remote.client() == null
                                && !remote.actAs().usesOAuthTokens()
                                && remote.declared().schemes().size() == 1));
    }

    private static void addIfFree(List<Field> fields, Field field) {
        if (fields.stream().noneMatch(other -> other.isAt(field.place(), field.name()))) {
            fields.add(field);
        }
    }

    private static Field fieldOf(Credentials.Scheme scheme, @Nullable Secret own) {
        String name = requireNonNullElse(scheme.field(), AUTHORIZATION);
        return switch (scheme.type()) {
            case BEARER -> new Field(Place.HEADER, AUTHORIZATION, own, after("Bearer "));
            case BASIC -> new Field(Place.HEADER, AUTHORIZATION, own, Logins::basic);
            case HEADER -> new Field(Place.HEADER, name, own, after(scheme.prefix()));
            case QUERY -> new Field(Place.QUERY, name, own, after(scheme.prefix()));
            case COOKIE -> new Field(Place.COOKIE, name, own, after(scheme.prefix()));
        };
    }

    private static UnaryOperator<String> after(String prefix) {
        return value -> Strings.CI.startsWith(value, prefix) ? value : prefix + value;
    }
}
