package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Credentials;
import java.util.ArrayList;
import java.util.List;

/** Says which settings an imported catalogue's backend takes, and what was concluded about its failures. */
final class AccessNotes {
    private AccessNotes() {}

    static List<String> of(Catalogue manifest) {
        BackendContract backend = manifest.backend();
        List<Credentials.Scheme> schemes = backend.credentials().schemes();
        List<String> notes = new ArrayList<>();
        for (Credentials.Scheme scheme : schemes) {
            boolean takesToken = schemes.size() == 1 || scheme.type() == Credentials.Type.BEARER;
            notes.add("%s is sent %s."
                    .formatted(
                            takesToken ? backend.credentialSetting() : scheme.setting(manifest.name()), how(scheme)));
            if (scheme.tokenUrl() != null) {
                notes.add(
                        "With %1$sOAUTH_CLIENT_ID and %1$sOAUTH_CLIENT_SECRET, tokens are fetched instead. The description gives %2$s for %1$sOAUTH_TOKEN_URL."
                                .formatted(Catalogue.settingPrefix(manifest.name()), scheme.tokenUrl()));
            }
        }
        backend.servers()
                .forEach(server -> notes.add("%s is the server of %s. The description gives %s."
                        .formatted(
                                server.setting(manifest.name()),
                                server.operations().size() == 1
                                        ? server.operations().get(0)
                                        : server.operations().size() + " operations",
                                server.url())));
        backend.errors()
                .failures()
                .forEach(failure -> notes.add("A 2xx with %s at %s is taken for a failure (backend.errors.failures)."
                        .formatted(failure.value(), failure.pointer())));
        return notes.stream().distinct().toList();
    }

    private static String how(Credentials.Scheme scheme) {
        String after = scheme.prefix().isEmpty() ? "" : ", after \"" + scheme.prefix() + "\"";
        return switch (scheme.type()) {
            case BEARER -> "as a Bearer token";
            case BASIC -> "by HTTP Basic, so write it as user:password";
            case HEADER -> "in the header " + scheme.field() + after;
            case QUERY -> "in the query parameter " + scheme.field() + after;
            case COOKIE -> "in the cookie " + scheme.field() + after;
        };
    }
}
