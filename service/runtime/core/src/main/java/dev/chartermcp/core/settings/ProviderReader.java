package dev.chartermcp.core.settings;

import dev.chartermcp.core.request.Hosts;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads and checks the settings of the identity provider. */
final class ProviderReader {
    private static final Pattern SHARED_ISSUER = Pattern.compile(".*/(common|organizations)/v2\\.0/?");
    private static final Pattern GUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern SCOPE_CHARACTERS = Pattern.compile("[!#-\\[\\]-~]+");
    private static final Set<String> OWN_PARAMETERS = Set.of(
            "client_id",
            "code_challenge",
            "code_challenge_method",
            "nonce",
            "redirect_uri",
            "request",
            "request_uri",
            "response_mode",
            "response_type",
            "scope",
            "state");

    private ProviderReader() {}

    /** Absent if there is no provider, or its issuer is no URL. */
    static OAuthSettings.@Nullable Provider read(SettingsReader reader) {
        CharterProperties.OAuth given = reader.properties().oauth();
        checkCombination(reader, given);
        String issuer = given.issuer();
        if (issuer == null || !isUsable(reader, issuer)) {
            return null;
        }
        boolean shared = SHARED_ISSUER.matcher(issuer).matches();
        List<String> tenants = words(given.allowedTenants()).stream()
                .map(tenant -> GUID.matcher(tenant).matches() ? tenant.toLowerCase(Locale.ROOT) : tenant)
                .distinct()
                .toList();
        if (shared) {
            checkTenants(reader, given, tenants);
        }
        return new OAuthSettings.Provider(
                issuer,
                given.clientId(),
                given.clientSecret(),
                shared,
                words(given.audience()),
                words(given.allowedClients()),
                tenants,
                scopePrefix(reader, given.scopePrefix()),
                words(given.scopeClaims()),
                parameters(reader, given.providerParameters()),
                given.providerScopes(),
                given.userClaim(),
                shared ? "tid" : given.tenantClaim(),
                given.scopeTypeClaim(),
                Duration.ofHours(given.sessionHours()));
    }

    /** A limit that had no effect would admit whom it was meant to keep out. */
    private static void checkCombination(SettingsReader reader, CharterProperties.OAuth given) {
        if (given.clientSecret() != null && given.clientId() == null) {
            reader.problem("OAUTH_CLIENT_ID is missing: OAUTH_CLIENT_SECRET has no effect without it.");
        }
        if (given.clientId() != null && given.issuer() == null) {
            reader.problem("OAUTH_ISSUER is missing: OAUTH_CLIENT_ID has no effect without it.");
        }
        if (!given.allowedTenants().isEmpty() && given.issuer() == null) {
            reader.problem("OAUTH_ISSUER is missing: OAUTH_ALLOWED_TENANTS has no effect without it.");
        }
        if (!given.allowedClients().isEmpty() && (given.issuer() == null || given.clientId() != null)) {
            reader.problem("OAUTH_ALLOWED_CLIENTS limits the provider's own tokens, so it has an effect only with"
                    + " OAUTH_ISSUER and without OAUTH_CLIENT_ID.");
        }
    }

    private static boolean isUsable(SettingsReader reader, String issuer) {
        if (issuer.toLowerCase(Locale.ROOT).contains("{tenantid}")) {
            reader.problem("OAUTH_ISSUER has {tenantid} in it. Write your tenant's id there or, for several tenants,"
                    + " write \"organizations\" and list their ids in OAUTH_ALLOWED_TENANTS.");
            return false;
        }
        URI url = reader.url("charter.oauth.issuer", issuer);
        if (url != null
                && reader.properties().inProduction()
                && url.getScheme().equals("http")
                && !Hosts.isLoopback(url.getAuthority())) {
            reader.problem("OAUTH_ISSUER must be https in production.");
        }
        return url != null;
    }

    /** Anyone can make a tenant, and a tenant's administrator can write all but a few of its users' claims. */
    private static void checkTenants(SettingsReader reader, CharterProperties.OAuth given, List<String> tenants) {
        if (tenants.isEmpty() || !tenants.stream().allMatch(GUID.asMatchPredicate())) {
            reader.problem("OAUTH_ISSUER is shared by every tenant of the provider, so OAUTH_ALLOWED_TENANTS must list"
                    + " the ids (GUIDs) of those to admit.");
        }
        if (!Set.of("org_id", "tid").contains(given.tenantClaim())) {
            reader.problem("With an OAUTH_ISSUER that tenants share, the tenant is tid. Unset OAUTH_TENANT_CLAIM.");
        }
        if (tenants.size() > 1 && !Set.of("sub", "oid").contains(given.userClaim())) {
            reader.problem("With several tenants, OAUTH_USER_CLAIM must be sub or oid: by any other, one tenant's user"
                    + " could pass for another's.");
        }
    }

    private static String scopePrefix(SettingsReader reader, @Nullable String given) {
        if (given == null) {
            return "";
        }
        if (!SCOPE_CHARACTERS.matcher(given).matches()) {
            reader.problem("OAUTH_SCOPE_PREFIX must be printable ASCII with no space, quote or backslash.");
        }
        return "/.:".indexOf(given.charAt(given.length() - 1)) < 0 ? given + "/" : given;
    }

    private static Map<String, String> parameters(SettingsReader reader, List<String> given) {
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String item : given.stream()
                .flatMap(some -> Stream.of(StringUtils.split(some, '&')))
                .toList()) {
            String name = StringUtils.substringBefore(item, '=').strip();
            if (name.isEmpty() || !item.contains("=")) {
                reader.problem("OAUTH_PROVIDER_PARAMETERS must be name=value, with commas between them.");
            } else if (OWN_PARAMETERS.contains(name)) {
                reader.problem("OAUTH_PROVIDER_PARAMETERS names %s, which only Charter may set.".formatted(name));
            }
            parameters.put(name, StringUtils.substringAfter(item, '=').strip());
        }
        return Map.copyOf(parameters);
    }

    private static List<String> words(List<String> list) {
        return list.stream().flatMap(item -> Stream.of(StringUtils.split(item))).toList();
    }
}
