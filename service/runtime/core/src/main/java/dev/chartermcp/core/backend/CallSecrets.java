package dev.chartermcp.core.backend;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the results and errors of one sender must not show: the server's credentials, and any of its user's that it sent. */
public final class CallSecrets {

    private final KnownSecrets known;
    private final SentSecrets fields;
    private final Sender sender;

    CallSecrets(KnownSecrets known, SentSecrets fields, Sender sender) {
        this.known = known;
        this.fields = fields;
        this.sender = sender;
    }

    /** The credentials that are long enough to tell from data, in each of their encodings. */
    public SecretMask inData() {
        List<String> users = known.partsOf(sender.sentCredentials());
        return users.isEmpty() ? known.inData() : known.inData().and(users).forData();
    }

    /** Every credential, however short. */
    public SecretMask credentials() {
        return known.all().and(known.partsOf(sender.sentCredentials()));
    }

    /** Every credential, and the values of the secret fields in one exchange. */
    public SecretMask of(@Nullable BackendRequest request, BackendReply reply) {
        return fields.toBlank(credentials(), request, reply);
    }
}
