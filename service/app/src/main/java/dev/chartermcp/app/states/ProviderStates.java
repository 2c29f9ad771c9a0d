package dev.chartermcp.app.states;

import java.util.Map;

/** One catalogue's states. An implementation is a bean in its backend's context. */
interface ProviderStates {

    /** By the names in the catalogue's pact. */
    Map<String, State> byName();

    interface State {

        /** Creates what the state describes and leaves its values in {@code scene}. It may block. */
        void setUp(Scene scene);
    }
}
