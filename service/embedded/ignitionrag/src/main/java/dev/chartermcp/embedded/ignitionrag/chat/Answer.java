package dev.chartermcp.embedded.ignitionrag.chat;

import dev.chartermcp.api.ignitionrag.model.Passage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an agent said, the passages it was given, and the tools it called in the order of first use.
 *
 * @param cutOff why the model could not finish, if the text is only the start of an answer
 * @param warnings what the agent had to do without
 */
public record Answer(
        String text,
        List<Passage> sources,
        List<String> toolsCalled,
        @Nullable String cutOff,
        List<String> warnings) {}
