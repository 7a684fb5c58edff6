package fabric.model.route

import data.lib.advice

requires["advice"] := {"says": "if the plane wrote the prompt, advice is switched on", "next": "fabric advice status"}

met contains "advice" if object.filter(input.request, {"advice"}) == {}

met contains "advice" if {
	input.request.advice == true
	advice.enabled
}

detail["advice"] := advice.problem
