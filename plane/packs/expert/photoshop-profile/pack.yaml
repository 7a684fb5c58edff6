name: photoshop-profile
summary: Place a picture and a caption in a Photoshop template, export it, and have it reviewed.
