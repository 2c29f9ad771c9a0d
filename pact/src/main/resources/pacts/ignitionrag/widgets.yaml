# A page cannot embed a widget without its key, though the tool can do without.
- name: read a widget
  given: a widget
  operation: getWidget
  reply: &widget {id: $widgetId, name: Help desk, agentId: $agentId, publicKey: pk_1, isActive: true}
  calls:
    - {tool: get_widget, arguments: {widgetId: $widgetId}, result: *widget}

- name: change a widget
  given: a widget
  operation: updateWidget
  body: &change {welcomeMessage: Ask us anything.}
  reply: {id: $widgetId, name: Help desk, welcomeMessage: Ask us anything.}
  exact: [welcomeMessage]
  calls:
    - {tool: update_widget, arguments: {widgetId: $widgetId, welcomeMessage: Ask us anything.}, result: *change}
