package dev.chartermcp.core.settings;

import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The groups and roles that the operator has given to users by name, whatever their credential. */
public record ClaimsByUser(Map<String, Map<String, Set<String>>> byUser) {
    private static final Pattern ENTRY = Pattern.compile("([^\\s=]+)\\s+([^\\s=]+\\s*=.*)");

    /** Every claim names its user, so that a slip cannot give one user's role to another. */
    static ClaimsByUser read(SettingsReader reader, Catalogue catalogue) {
        Consumer<String> problems =
                words -> reader.problem(Catalogue.settingPrefix(catalogue.name()) + "USER_CLAIMS " + words);
        String example = catalogue.hasOrganizations() ? "acme/ann" : "ann";
        Map<String, List<String>> items = new HashMap<>();
        String user = null;
        for (String item : reader.properties().of(catalogue.name()).userClaims()) {
            Matcher entry = ENTRY.matcher(item);
            boolean namesUser = entry.matches()
                    && (!catalogue.hasOrganizations() || entry.group(1).matches(".+/.+"));
            user = namesUser ? entry.group(1) : item.contains("=") ? null : user;
            if (user == null) {
                problems.accept(
                        "has \"%s\"; write a user and a claim, such as \"%s roles=admin\".".formatted(item, example));
            } else {
                items.computeIfAbsent(user, absent -> new ArrayList<>()).add(namesUser ? entry.group(2) : item);
            }
        }
        return new ClaimsByUser(items.entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(
                        Map.Entry::getKey, own -> GivenClaims.parse(own.getValue(), problems))));
    }

    /** The caller with its share of these beside its own claims. */
    public Caller addedTo(Caller caller) {
        String organization = caller.organizationId();
        // The first slash ends the organisation, or two callers could have one name.
        if (caller.userId() == null || (organization != null && organization.contains("/"))) {
            return caller;
        }
        return GivenClaims.addedTo(
                caller,
                byUser.getOrDefault(
                        organization == null ? caller.userId() : organization + "/" + caller.userId(), Map.of()));
    }
}
