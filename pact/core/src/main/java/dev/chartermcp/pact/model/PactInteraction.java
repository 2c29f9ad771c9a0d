package dev.chartermcp.pact.model;

import dev.chartermcp.spi.contract.Operation;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One request and its reply, whether it was recorded from an example or written by hand.
 *
 * @param wrongCredential whether it is sent with a credential that the backend must refuse
 */
public record PactInteraction(
        Heading heading, Operation operation, boolean wrongCredential, PactRequest request, ExpectedReply reply) {
    /** What a verifier may do with no provider state. */
    public enum Access {
        READS,
        /** It reads, with values that an import made up. */
        READS_MADE_UP,
        WRITES
    }

    public enum Origin {
        EXAMPLE,
        /** An example that expects an error. */
        REFUSED_EXAMPLE,
        HAND_WRITTEN
    }

    /**
     * What is known of an interaction before it is recorded.
     *
     * @param name unique in its pact
     * @param subject the toolset, or the file that it is written in
     * @param tools those that send it
     * @param given the provider state
     * @param needs the values that the state must give. It may also say who is calling
     * @param feature present if a backend may lack what this needs
     */
    public record Heading(
            String name,
            String subject,
            Set<String> tools,
            @Nullable String given,
            Set<String> needs,
            @Nullable String feature,
            Access access,
            Origin origin) {}

    public String name() {
        return heading.name();
    }
}
