package dev.chartermcp.core.call;

import dev.chartermcp.core.settings.RemoteBackend;
import org.jspecify.annotations.Nullable;

/** Blanks the server's and the user's credentials in a result. Backends echo them among a call's arguments, and in links to the next page. */
final class CredentialEchoes {
    private CredentialEchoes() {}

    /** An embedded backend echoes nothing. */
    static ToolAction around(ToolAction action, @Nullable RemoteBackend remote) {
        return remote == null
                ? action
                : (arguments, context) -> action.run(arguments, context)
                        .map(result -> context.catalogue()
                                .backend()
                                .secretsOf(context.sender())
                                .inData()
                                .blank(result));
    }
}
