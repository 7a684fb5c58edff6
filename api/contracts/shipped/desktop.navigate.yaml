name: desktop.navigate
summary: Bring an application's window forward, or select a page tab, list item or tree item, under live control.
provider: desktop
effect: external
risk: low
time_limit: 120

arguments:
  type: object
  additionalProperties: false
  required: [application, selector]
  properties:
    application: {description: One that the workstation's settings list., type: string, minLength: 1, maxLength: 63}
    selector:
      description: Accessibility selectors, from the outside in. The last is a frame, dialog, page tab, list item or tree item, and exactly one may match.
      type: array
      minItems: 1
      maxItems: 8
      items:
        type: object
        additionalProperties: false
        required: [role]
        properties:
          role: {description: "As AT-SPI names it, such as frame or page tab.", type: string, pattern: "^[a-z ]{1,40}$"}
          name: {description: "Its whole name, exactly.", type: string, minLength: 1, maxLength: 1024}

outputs:
  type: object
  additionalProperties: false
  required: [found]
  properties:
    found: {description: "It was active or selected already, so nothing was done.", type: boolean}

postconditions:
  - target_is_current # Asked again, the window is active or the item is selected.

smoke: # moves nothing, and shows that the accessibility bus answers
  arguments: {application: smoke, selector: [{role: frame}]}
  expect: {found: false}
